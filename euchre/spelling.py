"""Reading cards and moves as people type them. What could mean two things is asked about."""

import re
import unicodedata
from collections.abc import Sequence

from euchre.actions import (
    Action,
    Call,
    Cut,
    DefendAlone,
    Discard,
    Give,
    GoAlone,
    GoUnder,
    Order,
    Pass,
    Play,
    Redeal,
)
from euchre.cards import BENNY, NO_TRUMP, SUITS, Card, Rank, Suit, left_bower, right_bower, suit_of
from euchre.refusal import Refusal
from euchre.views import Phase, SeatView


class NotUnderstood(Refusal):
    """The text is no card, suit or move."""


class Ambiguous(Refusal):
    """The text could mean more than one thing."""


_GLYPHS = dict(zip("♠♥♣♦♤♡♧♢❤", (*SUITS, *SUITS, Suit.HEARTS), strict=True))
_SUIT_WORDS = {word: suit for suit in SUITS for word in (suit.word, suit.singular, suit.letter)}
_TRUMP_WORDS = _SUIT_WORDS | dict.fromkeys(("no trump", "no trumps", "notrump", "nt"), NO_TRUMP)
_RANK_WORDS = {
    word.lower(): rank
    for rank in Rank
    if rank is not Rank.JOKER
    for word in (rank.word, rank.index, rank.letter)
}


def _any_of(words: Sequence[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_RANK, _SUIT = _any_of(list(_RANK_WORDS)), _any_of(list(_SUIT_WORDS))
_TRUMP = _any_of(list(_TRUMP_WORDS))
_BENNY = r"(?:the )?(?:benny|joker|best bower)(?: benny)?"
_CARD = rf"(?:the )?({_RANK}) ?(?:of ?)?({_SUIT})"
_BOWER = r"(?:the )?(right|left)(?: ?(?:bower|bauer))?"
_ORDER = (
    r"(?:order(?: it)?(?: up)?|pick(?: it)? ?up|take it(?: up)?|thats trumps?|assist)"
    rf"(?: ({_SUIT}))?"
)
_CALL = rf"(?:(?:call|name|make it|trumps? (?:is|are)) )?({_TRUMP})(?: (?:is|are))?(?: trumps?)?"
_ALONE = r"(?:and )?(?:im |ill )?(?:(?:go|going)(?: it)? )?(?:alone|loner|solo)"
_NOT_ALONE = r"not alone|(?:play )?(?:with|keep) (?:my )?partners?"
_UNDER = r"(?:go )?under\b(.*)"
_MANNERS = r"^(?:please )?(?:i will |ill |im |i )?| please$"
_PLAIN: dict[str, Action] = {
    **dict.fromkeys(("pass", "knock", "turn it down", "turn down"), Pass()),
    **dict.fromkeys(("redeal", "farmers hand", "ace no face"), Redeal()),
    **dict.fromkeys(("defend", "defend alone"), DefendAlone()),
    "cut": Cut(),
}
# What choosing a card means, in each phase that asks for one.
CARD_MOVES: dict[Phase, type[Discard | Give | Play]] = {
    Phase.DISCARD: Discard,
    Phase.GIVE: Give,
    Phase.PLAY: Play,
}


def tidy(text: str) -> str:
    """Lower-case words between single spaces, with suit glyphs spelt out."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = re.sub(r"<a?:(\w+):\d+>", r" \1 ", text)  # a card's emoji, copied from a message
    text = text.replace("🃏", " joker ")
    text = "".join(f" {_GLYPHS[char].word} " if char in _GLYPHS else char for char in text)
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", text)))


def read_suit(text: str) -> Suit:
    """A suit to call, or `NO_TRUMP`."""
    if found := re.fullmatch(rf"({_TRUMP})(?: \1)?", tidy(text)):
        return _TRUMP_WORDS[found[1]]
    raise NotUnderstood("That is not a suit. Name spades, hearts, clubs or diamonds.")


def read_card(text: str, view: SeatView) -> Card:
    """One card. `view` settles which jacks the bowers are, and what a bare `ace` means."""
    words, trump = tidy(text), view.hand.trump
    if re.fullmatch(_BENNY, words) or (words == "b" and view.variant.joker):
        return BENNY
    if trump in SUITS:
        words = re.sub(r"\btrumps?$", trump.word, words)
    words = re.sub(rf"^({_SUIT}) ({_RANK})$", r"\2 \1", words)
    # Its suit may come twice, and then its title, as in our own `J♦ diamonds, left bower`.
    if found := re.fullmatch(rf"{_CARD}(?: \2)?(?: {_BOWER})?", words):
        card = Card(_RANK_WORDS[found[1]], _SUIT_WORDS[found[2]])
        if found[3] and (bower := _bower(found[3], trump)) != card:
            raise _which([card, bower])
        return card
    if found := re.fullmatch(_BOWER, words):
        return _bower(found[1], trump)
    if found := re.fullmatch(rf"(?:the |my )?({_RANK})", words):
        held = [card for card in view.cards if card.rank is _RANK_WORDS[found[1]]]
        # A lone letter is too easily meant otherwise, as `k` is for "OK".
        if len(held) == 1 and not (len(words) == 1 and words.isalpha()):
            return held[0]
        raise _which(held) if held else _none_held(_RANK_WORDS[found[1]].word)
    if words in _SUIT_WORDS:
        held = [card for card in view.cards if suit_of(card, trump) is _SUIT_WORDS[words]]
        raise _which(held) if held else _none_held(_SUIT_WORDS[words].singular)
    if words == "bower":
        raise Ambiguous("Which bower: the right or the left?")
    raise NotUnderstood("That is not a euchre card. Write it like `Jh`, `10d` or `ace of clubs`.")


def _bower(which: str, trump: Suit | None) -> Card:
    if trump is None:
        raise Ambiguous("There are no bowers until trump is made.")
    if trump is NO_TRUMP:
        raise Ambiguous("There are no bowers in no trump. Name the card like `Jh`.")
    return right_bower(trump) if which == "right" else left_bower(trump)


def _none_held(kind: str) -> Ambiguous:
    return Ambiguous(f"I see no {kind} in your hand. Name a card like `Jh`.")


def _which(cards: Sequence[Card]) -> Ambiguous:
    choices = " or the ".join(f"{card.name} (`{card.code}`)" for card in cards)
    return Ambiguous(f"Do you mean the {choices}? Give both rank and suit.")


def read_going_under(text: str, view: SeatView) -> GoUnder:
    """Three cards, or none where there is only one way to go under."""
    words = tidy(text)
    ways = [action for action in view.legal if isinstance(action, GoUnder)]
    if not words and len(ways) <= 1:
        # With no way at all, the referee says why.
        return ways[0] if ways else GoUnder(frozenset())
    named = re.findall(rf"\b{_CARD}\b", words)
    cards = frozenset(Card(_RANK_WORDS[rank], _SUIT_WORDS[suit]) for rank, suit in named)
    if len(cards) != 3:
        raise Ambiguous("Which three cards go under? Name them like `9h 9c 10d`.")
    return GoUnder(cards)


def read_play(text: str, view: SeatView) -> Action:
    """A card to play or to give, or one of the rare moves. It is never a bid or a discard."""
    words, phase = tidy(text), view.hand.phase
    if words == "knock" or re.fullmatch(_NOT_ALONE, words):
        # To the rules these are passes, so at any other moment they would be taken for a bid.
        if phase in ((Phase.CUT,) if words == "knock" else (Phase.ALONE, Phase.DEFEND)):
            return Pass()
        question = "cut or knock" if words == "knock" else "play alone"
        raise Refusal(f"Nobody is being asked to {question} now.")
    if re.fullmatch(_ALONE, words):
        return DefendAlone() if phase is Phase.DEFEND else GoAlone()
    if words in _PLAIN and _PLAIN[words] != Pass():
        return _PLAIN[words]
    if found := re.fullmatch(_UNDER, words):
        return read_going_under(found[1], view)
    card = read_card(words.removeprefix("give "), view)
    return Give(card) if phase is Phase.GIVE or words.startswith("give ") else Play(card)


def read_move(text: str, view: SeatView) -> Action:
    """Any move in plain words. Whether it is legal is for the referee."""
    action = _read_move(re.sub(_MANNERS, "", tidy(text)), view)
    if "?" in unicodedata.normalize("NFKC", text):
        raise Ambiguous("Is that a question or a move? To make the move, leave out the `?`.")
    # A lone `h` may be for help, and a lone heart may be thanks.
    if isinstance(action, Order | Call) and sum(map(str.isalpha, text)) < 2:
        raise Ambiguous(f"Is that a bid? If so, say `{action}`.")
    return action


def _read_move(words: str, view: SeatView) -> Action:
    if words in _PLAIN:
        return _PLAIN[words]
    if found := re.fullmatch(_UNDER, words):
        return read_going_under(found[1], view)
    if view.hand.phase in (Phase.ALONE, Phase.DEFEND) and re.fullmatch(_NOT_ALONE, words):
        return Pass()
    if found := re.fullmatch(r"(play|lead|discard) (.+)", words):
        card = read_card(found[2], view)
        return Discard(card) if found[1] == "discard" else Play(card)
    if view.hand.rules.partners_best and (found := re.fullmatch(r"give (.+)", words)):
        return Give(read_card(found[1], view))
    words = re.sub(r"^(?:drop|throw|toss) ", "", words)  # a discard or a play, by the moment
    if bid := _read_bid(words, view):
        return bid
    try:
        card = read_card(words, view)
    except NotUnderstood:
        raise NotUnderstood(
            "I did not understand that. Try a card like `Jh`, or `pass`, `pick it up`, "
            "`hearts`, `spades alone`. Say `hand` to see your cards."
        ) from None
    return CARD_MOVES.get(view.hand.phase, Play)(card)


def _read_bid(words: str, view: SeatView) -> Action | None:
    hand = view.hand
    rest, alone = re.subn(rf"^{_ALONE}(?: in)?(?: |$)| {_ALONE}$", "", words)
    if alone and not rest:
        if hand.phase is Phase.ROUND_TWO:
            raise Ambiguous("Alone in which suit? Say it like `spades alone`.")
        if hand.benny_turned_up:
            return GoAlone()
        return DefendAlone() if hand.phase is Phase.DEFEND else Order(alone=True)
    if found := re.fullmatch(_ORDER, rest):
        suit = _SUIT_WORDS.get(found[1])
        if suit and hand.phase in (Phase.ROUND_TWO, Phase.BLIND_CALL):
            return Call(suit, bool(alone))
        if suit and hand.phase is Phase.ROUND_ONE and hand.upcard and suit is not hand.upcard.suit:
            raise Ambiguous(
                f"Only {hand.upcard.suit.word} can be ordered up. "
                f"{suit.word.title()} can be called in the second round."
            )
        return Order(bool(alone))
    # Once trump is made, a bare suit is half a card's name.
    naming = hand.bidding or hand.phase is Phase.BLIND_CALL
    if (found := re.fullmatch(_CALL, rest)) and (naming or rest not in _SUIT_WORDS or alone):
        suit = _TRUMP_WORDS[found[1]]
        if hand.phase is Phase.ROUND_ONE and hand.upcard and suit is hand.upcard.suit:
            return Order(bool(alone))
        return Call(suit, bool(alone))
    return None
