"""What every feature stores: live messages, preferences, servers and heartbeats."""
