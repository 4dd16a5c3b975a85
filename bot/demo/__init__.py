"""The real bot on simcord, an offline Discord. Needs the `demo` extra."""
