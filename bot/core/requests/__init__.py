"""Letting a command or tap in, finding its table, and answering it."""
