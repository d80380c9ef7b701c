"""The network's edge: the WebSocket, the HTTP routes and the limits on both."""
