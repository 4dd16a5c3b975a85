"""A form as plain data. Discord calls it a modal.

Its title and each label take at most 45 characters, and show no Markdown.
"""

from typing import NamedTuple, TypeAlias


class TextInput(NamedTuple):
    """A box to type in."""

    key: str
    label: str
    longest: int
    hint: str = ""
    required: bool = True
    several_lines: bool = False
    value: str = ""  # the text that it starts with


class MemberInput(NamedTuple):
    """One of the server's members, picked from Discord's list."""

    key: str
    label: str
    hint: str = ""
    required: bool = True


class ChoiceInput(NamedTuple):
    """Up to `most` of some options, each its value, its label and perhaps a description."""

    key: str
    label: str
    options: tuple[tuple[str, str] | tuple[str, str, str], ...]
    hint: str = ""
    required: bool = True
    most: int = 1
    chosen: tuple[str, ...] = ()  # the values that it starts with


FormInput: TypeAlias = TextInput | MemberInput | ChoiceInput


class Form(NamedTuple):
    """One to five inputs. When it is sent in, `custom_id` is routed as a button's is."""

    title: str
    custom_id: str
    inputs: tuple[FormInput, ...]
