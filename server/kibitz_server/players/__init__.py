"""Players: their accounts, and the devices that they sign in from."""
