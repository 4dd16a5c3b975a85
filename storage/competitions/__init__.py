"""Nights and tournaments: who is in them, who meets whom, and the scores that are reported."""

from storage.competitions.privacy import about_person, erase_person, erase_server, rename_guests

__all__ = ["about_person", "erase_person", "erase_server", "rename_guests"]
