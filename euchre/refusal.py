"""The one kind of error that people are meant to read."""


class Refusal(Exception):
    """A request turned down, in a sentence that says why and what to do instead.

    Nothing has changed when one is raised. Any other exception is a fault, and is logged.
    """
