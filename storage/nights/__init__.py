"""League nights: who is checked in, and who sits where in each round."""

from storage.nights.privacy import about_person, erase_person, erase_server

__all__ = ["about_person", "erase_person", "erase_server"]
