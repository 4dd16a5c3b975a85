"""What the organiser is asked when a sheet could mean two things, and the answers they gave."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from euchre.refusal import Refusal


class Choice(NamedTuple):
    """One way to answer: as it is typed on the command line, and as a menu words it."""

    answer: str
    words: str


class Question(NamedTuple):
    """Something that a sheet leaves unsure.

    The answer is remembered for later sheets that ask it `about` the same thing. With nothing
    there, it is asked every time.
    """

    key: str
    text: str
    choices: tuple[Choice, ...]
    about: str = ""

    @property
    def topic(self) -> str:
        """What its answer is remembered under."""
        return digest(self.about)


class Answered(NamedTuple):
    question: Question
    choice: Choice


class Unanswered(Refusal):
    """A sheet cannot be read until this question has an answer."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question

    def __str__(self) -> str:
        return self.question.text


@dataclass(slots=True)
class Answers:
    """The answers given for this sheet, by key, and those remembered from earlier sheets.

    `remembered` and `to_remember` hold only digests, so that no name is kept in them.
    """

    given: Mapping[str, str] = field(default_factory=dict)
    remembered: Mapping[str, str] = field(default_factory=dict)
    used: dict[str, Answered] = field(default_factory=dict)
    to_remember: dict[str, str] = field(default_factory=dict)

    def to(self, question: Question) -> str:
        """The answer. Raises `Unanswered` if there is none."""
        if (answer := self.if_any(question)) is None:
            raise Unanswered(question)
        return answer

    def if_any(self, question: Question) -> str | None:
        """The answer, if there is one. One that is not among the choices raises `Unanswered`."""
        if question.key in self.given:
            given = self.given[question.key].casefold()
            choice = next((c for c in question.choices if c.answer == given), None)
            if choice is None:
                raise Unanswered(question)
        elif kept := question.about and self.remembered.get(question.topic):
            choice = next((c for c in question.choices if digest(c.answer) == kept), None)
        else:
            choice = None
        if choice is None:
            return None
        self.used[question.key] = Answered(question, choice)
        self.remember(question, choice.answer)
        return choice.answer

    def remember(self, question: Question, answer: str) -> None:
        """Keep this answer for later sheets, once this one is stored."""
        if question.about:
            self.to_remember[question.topic] = digest(answer)


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def key_of(*words: object) -> str:
    """A question's key, made of these words so that a shell needs no quotes around it."""
    return "-".join(re.findall(r"[^\W_]+", " ".join(map(str, words)).casefold()))
