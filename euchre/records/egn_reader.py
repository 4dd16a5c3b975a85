"""Reads Euchre Game Notation 1.0 to 1.6. Whether the play is legal is the referee's business."""

import re
from collections.abc import Mapping
from typing import Any

from euchre.actions import Bid, Call, Move, Order, Pass, read_action
from euchre.cards import PACK, SUITS, Card, Suit, left_bower, right_bower
from euchre.house_rules import DECLARED, STANDARD, HouseRules
from euchre.records import egn
from euchre.records.egn import Exchange, Record, RecordedDeal
from euchre.records.json_fields import JsonField
from euchre.refusal import Refusal
from euchre.saved_text import printable
from euchre.seats import SEAT_NAMES, Score, Seat

MAX_RECORD_BYTES = 5_000_000
MAX_DEALS = 500

_NOTHING = JsonField(None)
_SUITS = {suit.letter: suit for suit in SUITS}
_CARDS = {card.code.lower(): card for card in PACK} | {
    spelling + card.suit.letter: card
    for card in PACK
    for spelling, letter in (("n", "9"), ("10", "T"))
    if card.rank.letter == letter
}
# Ruleset keys that we can follow at one value only.
_VARIANTS: Mapping[str, tuple[object, str]] = {
    "num_players": (4, "euchre for other than four players"),
    "min_rank": (9, "a pack of other than 24 cards"),
    "joker": (False, "the joker"),
    "allow_no_trump": (False, "no trump"),
    "partners_best": (False, "partner's best"),
    "fast_break": (False, "fast break"),
    "four_trick_tokens": (False, "four-trick tokens"),
    "loner_march_score": (4, "a lone march worth other than 4"),
}


def read_record(data: bytes) -> Record:
    """The record in these bytes. Keys that do not bear on the play are passed over."""
    if len(data) > MAX_RECORD_BYTES:
        raise Refusal(f"The record is over {MAX_RECORD_BYTES // 10**6} MB, which is the limit.")
    if data[:2] in (b"\x00\n", b"\x01\n"):  # the marker, then protobuf's first field
        raise Refusal("This is binary EGN (.egnb). Turn it into .egn with egn-convert first.")
    document = JsonField.parse(data)
    if document["fileType"].value == "Euchre Match Notation":
        raise Refusal("This is a match (.emn). Save each game's gameData as its own .egn file.")
    if document["fileType"].value != egn.FILE_TYPE:
        raise document["fileType"].must_be(f'"{egn.FILE_TYPE}"')
    if not re.fullmatch(r"1\.[0-6](\.\d+)?", document["version"].text()):
        raise document["version"].must_be("from 1.0 to 1.6")
    if not document["deals"].given:
        raise document["deals"].must_be("a list")
    metadata = document["metadata"]
    return Record(
        title=printable(metadata["title"].text(), 128),
        rules=_rules(metadata["ruleset"], metadata["description"].text()),
        names=_names(metadata["players"]),
        opening_score=_score(metadata["initialScore"]) or (0, 0),
        final_score=_score(metadata["finalScore"]),
        deals=tuple(map(_deal, document["deals"].items(MAX_DEALS), range(1, MAX_DEALS + 1))),
    )


def _names(players: JsonField) -> tuple[str, ...]:
    names = list(SEAT_NAMES)
    for seat, player in enumerate(players.items(4)):
        name = player["name"] if isinstance(player.value, dict) else player
        names[seat] = printable(name.text()) or names[seat]
    return tuple(names)


def _score(score: JsonField) -> Score | None:
    points = [side.number(0, 1000) for side in score.items(2)]
    if len(points) == 1:
        raise score.must_be("two scores")
    return (points[0], points[1]) if points else None


def _rules(ruleset: JsonField, description: str) -> HouseRules:
    changes = _described_rules(description)
    for key in ruleset.names():
        field = ruleset[key]
        if not field.given:
            continue
        if key in egn.SAME_RULES:
            changes[egn.SAME_RULES[key]] = field.value
        elif key == "loner_lead":
            changes[key] = field.text().lower().replace("_", " ")
        elif key == "num_deals":
            changes["hands"] = field.value
        elif key == "winning_score":
            if field.value or not ruleset["num_deals"].value:
                changes["points"] = field.value
        elif key in _VARIANTS:
            if field.value != _VARIANTS[key][0]:
                raise Refusal(f"We do not play {_VARIANTS[key][1]} ({field.path}).")
        elif field.value:
            raise Refusal(f"We do not know the variant {field.path}.")
    try:
        return STANDARD.changed(changes)
    except Refusal as refusal:
        raise Refusal(f"We cannot follow {ruleset.path}. {refusal}") from None


def _described_rules(description: str) -> dict[str, Any]:
    listed = re.findall(r"\b(\w{1,40})=(\w+)", description[:1024].partition(egn.RULES_LABEL)[2])
    return {
        name: value == "true" if isinstance(DECLARED[name].default, bool) else value
        for name, value in listed
        if name in egn.DESCRIBED_RULES
    }


def _deal(deal: JsonField, number: int) -> RecordedDeal:
    if isinstance(deal.value, str):
        raise Refusal(f"Deal {number} is a packed deal. Expand the record with egn-convert first.")
    state, (bidding, play) = deal["initialState"], _phases(deal["phases"])
    upcard = _card(state["upCard"])
    bids = _bids(bidding, (bidding if bidding["isAlone"].given else play)["isAlone"].flag())
    trump = _trump(bids, upcard)
    shown = state["playerCards"] if state["playerCards"].given else state["player_cards"]
    hands = [_shown_cards(hand, 5, trump) for hand in shown.items(4)]
    tricks = [
        tuple(_card(card, trump) for card in trick.items(10)) for trick in play["tricks"].items(10)
    ]
    while tricks and not tricks[-1]:
        tricks.pop()
    defence, discard = bidding["aloneDefender"], bidding["discard"]
    defender = defence.number(-1, 3) if defence.given else -1
    own_number = deal["dealNumber"].value
    return RecordedDeal(
        label=f"Deal {number}"
        + (f" (dealNumber {own_number})" if isinstance(own_number, int) else ""),
        dealer=state["dealer"].number(0, 3),
        upcard=upcard,
        hands=(*hands, *[()] * (4 - len(hands))),
        exchange=_exchange(bidding["cardExchanges"]),
        bids=bids,
        discard=None if _unknown(discard) else _card(discard, trump),
        defence_recorded=defence.given,
        lone_defender=None if defender == -1 else defender,
        tricks=tuple(tricks),
        ending=_ending(bidding["callAnnotations"]) or _ending(play["playAnnotations"]),
    )


def _phases(phases: JsonField) -> tuple[JsonField, JsonField]:
    by_type: dict[str, JsonField] = {}
    for phase in phases.items(2):
        kind = phase["type"].text()
        if kind not in (egn.BIDDING, egn.PLAY) or kind in by_type:
            raise phase["type"].must_be(f"{egn.BIDDING} or {egn.PLAY}, each at most once")
        by_type[kind] = phase
    return by_type.get(egn.BIDDING, _NOTHING), by_type.get(egn.PLAY, _NOTHING)


def _bids(bidding: JsonField, alone: bool) -> tuple[Bid, ...]:
    return tuple(_bid(call, alone) for call in bidding["calls"].items(16))


def _bid(call: JsonField, alone: bool) -> Bid:
    word = call.text().strip().lower()
    if word in ("pass", "p"):
        return Pass()
    if word in ("order", "o"):
        return Order(alone)
    if word == "n":
        raise Refusal(f"We do not play no trump ({call.path}).")
    if word not in _SUITS:
        raise call.must_be("Pass, Order, s, h, c or d")
    return Call(_SUITS[word], alone)


def _trump(bids: tuple[Bid, ...], upcard: Card) -> Suit | None:
    for bid in bids:
        if not isinstance(bid, Pass):
            return bid.suit if isinstance(bid, Call) else upcard.suit
    return None


def _card(card: JsonField, trump: Suit | None = None) -> Card:
    code = card.text().strip().lower()
    if code in _CARDS:
        return _CARDS[code]
    if trump and code in ("r", "l"):
        return right_bower(trump) if code == "r" else left_bower(trump)
    if code == "b":
        raise Refusal(f"We do not play the joker ({card.path}).")
    if re.fullmatch("[78][shcd]", code):
        raise Refusal(f"We do not play sevens and eights ({card.path}).")
    raise card.must_be("a card of known rank and suit, such as Td or Js")


def _unknown(card: JsonField) -> bool:
    return re.fullmatch("|x.|.x", card.text().strip().lower()) is not None


def _shown_cards(cards: JsonField, most: int, trump: Suit | None = None) -> tuple[Card, ...]:
    return tuple(_card(card, trump) for card in cards.items(most) if not _unknown(card))


def _exchange(exchanges: JsonField) -> Exchange | None:
    """With no sender, the cards come from the kitty; sent to oneself, they go under it."""
    seat: Seat | None = None
    moved: dict[bool, tuple[Card, ...]] = {}
    for exchange in exchanges.items(4):
        receiver, sender = exchange["receiver"].number(0, 3), exchange["sender"]
        if sender.given and sender.number(0, 3) != receiver:
            raise Refusal(f"We do not play partner's best, or pass any cards ({exchange.path}).")
        if seat not in (None, receiver) or sender.given in moved:
            raise Refusal(f"Only one player a hand may go under, and once ({exchange.path}).")
        seat, moved[sender.given] = receiver, _shown_cards(exchange["cards"], 3)
    return None if seat is None else Exchange(seat, moved.get(False, ()), moved.get(True, ()))


def _ending(annotations: JsonField) -> Move | None:
    for index in annotations.names():
        for comment in annotations[index].items(50):
            pattern = rf"{egn.ENDING_LABEL}seat ([0-3]), ([\w ]+)"
            if found := re.fullmatch(pattern, comment.text()):
                try:
                    return Move(int(found[1]), read_action(found[2]))
                except ValueError:
                    raise comment.must_be(f'like "{egn.ENDING_LABEL}seat 2, play Jh"') from None
    return None
