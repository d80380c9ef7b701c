"""What line mode and the full screen share: their wording, and steps that both take."""
