"""Kills the bot while people use it, and audits what they were told against what is stored."""
