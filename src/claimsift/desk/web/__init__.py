"""HTTP: the server, who may use it, and its routes."""
