"""The web desk, live mode and the HTTP API."""
