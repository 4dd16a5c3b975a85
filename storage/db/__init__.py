"""Connections, the two adapters, and the migrations."""
