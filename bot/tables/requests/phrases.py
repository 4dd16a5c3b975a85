"""What people type in the DM besides bare moves: requests, questions, and talk around a bid."""

import re
from enum import Enum

from bot.tables.screens.questions import TERMS
from euchre.cards import SUITS
from euchre.spelling import tidy


class Phrase(Enum):
    """Something that people type.

    Each value lists patterns for the whole of a tidied message, its manners aside.
    """

    HAND = ("(show (me )?|see |what is |whats |what are )?(my )?(hand|cards)", "(im )?back")
    HINT = ("(give me |can i have |i need )?(a )?(hint|tip|advice)", "what (should|do) i .+")
    RULES = ("((show me |what are )?the )?rules", "how (to|do i|do you) play( euchre)?")
    HELP = ("help( me)?", "commands")
    SCORE = (
        "(what is |whats )?(the )?(score|tricks)",
        "who(s| is) (winning|ahead)",
        "how many tricks.*",
    )
    TRUMP = (
        "((what|which)( suit)?(s| is| are| was) )?trumps?( again)?",
        "who (called|made)( it| trumps?)?",
    )
    TURN = ("(whose|whos|who is) (turn|go|up|lead|next)( is it)?", "(is it )?my (turn|go)", "turn")
    DEALER = (
        "who (dealt|deals|is dealing)( it| this( hand)?)?",
        "(whos|who is|who was|whose)( the)? deal(er)?( is it)?",
        "dealer",
    )
    LAST_TRICK = (
        "(show (me )?|see |what was |whats )?(the )?(last|previous) trick",
        "who (took|won|got) (it|that( one| trick)?|the (last )?trick)",
    )
    LEAD = (
        "(what|which)( suit| card)?(s| is| was| were| got)? (the )?lea?d",
        "who led( it| that)?",
    )
    REVIEW = ("review( (it|that|(the |that |my )?(last )?(hand|game)))?",)
    STATS = ("(show (me )?|what are )?(my )?(stats|statistics|rating)",)
    PRACTICE = ("(lets |start |i want to |a )?practi[cs]e( game)?", "new game")
    DEAL = ("deal( again| em| them| the cards)?", "(deal )?(the )?next (hand|deal)", "continue")
    QUIT = (
        "(i (want to )?)?(quit|leave|resign|give up|exit|stop)( (the |this )?(game|table))?",
        "(i )?((have|got|need) to|gotta) go",
        "gtg",
    )
    MEANING = (f"(what|whats|explain)( is| are| does)?( an?| the)? ({'|'.join(TERMS)})s?( mean)?",)
    WHY_NOT = ("why (cant|can not|wont|cannot) .+",)
    UNDO = ("undo", "oops", "take (it |that )?back")
    CLAIM = ("(the )?rest (are|is) mine", "(i )?claim( the rest)?", "i (have|got) the rest")
    CHAT = (
        "thanks?( you)?",
        "thx",
        "ty",
        "gg",
        "good game",
        "brb",
        "lol",
        "nice( one)?",
        "ok(ay)?",
    )
    DAILY = ("(the |todays )?(daily( deals)?|deals)",)
    AGAIN = ("(play )?again", "rematch", "another( game)?")
    TEXT = ("(full |plain )?text( only)?", "no pictures?")
    PICTURES = ("pictures?( on)?",)
    ALONE = ("alone", "loner", "solo")


_ADDRESS = "please|partner|pard|dealer"
_MANNERS = (
    rf"^((ok|okay|yes|yeah|sure|well|hey|um|{_ADDRESS}) )+"
    # In "keep my partner" and "who's the dealer" they are spoken of, and not spoken to.
    rf"|(?<!\bmy)(?<!with)(?<!keep)(?<!the)(?<!whos)( (thanks|{_ADDRESS}))+$"
)
_SUITS = {word for suit in SUITS for word in (suit.word, suit.letter)}
_BIDS = {
    r"\border (me|you|him|her|them|that|this|partner|my partner|the dealer) up\b": "order it up",
    r"\bpick (me|him|her|er|that|this) up\b": "pick it up",
    r"\btake (that|her|er)$": "take it",
    r"\bpass (it|on that|on it)$|\bturn (that|her|er) down$": "pass",
}


def phrase_in(text: str) -> Phrase | None:
    words = re.sub(_MANNERS, "", tidy(text))
    return next((phrase for phrase in Phrase if re.fullmatch("|".join(phrase.value), words)), None)


def plainer(text: str) -> str:
    """A move as `read_move` knows it, without the words that people put around one."""
    words = re.sub(_MANNERS, "", tidy(text))
    for said, meant in _BIDS.items():
        words = re.sub(said, meant, words)
    # "thanks ♥" must not become a bid, and nor must a question.
    if words == tidy(text) or words in _SUITS:
        return text
    return words + "?" * any(mark in text for mark in "?？")
