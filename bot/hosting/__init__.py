"""The process around the client: logging in, registering, logs, health and shutdown."""
