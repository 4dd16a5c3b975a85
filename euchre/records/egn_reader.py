"""Reads Euchre Game Notation 1.0 to 1.6. Whether the play is legal is the referee's business."""

import re
from dataclasses import dataclass, replace
from typing import Any

from euchre.actions import Bid, Call, Move, Order, Pass, read_action
from euchre.cards import ALL_CARDS, BENNY, SUITS, Card, Suit, left_bower, right_bower
from euchre.house_rules import DECLARED, STANDARD, HouseRules
from euchre.records import egn
from euchre.records.egn import Exchange, Gift, Record, RecordedDeal
from euchre.records.json_fields import JsonField
from euchre.refusal import Refusal
from euchre.saved_text import printable
from euchre.scoring import lone_march_points
from euchre.seats import Score, Seat
from euchre.variant import Variant

MAX_RECORD_BYTES = 5_000_000
MAX_DEALS = 500

_NOTHING = JsonField(None)
_TRUMPS = {suit.letter: suit for suit in Suit}
_CARDS = {card.code.lower(): card for card in ALL_CARDS} | {
    spelling + card.suit.letter: card
    for card in ALL_CARDS
    for spelling, letter in (("n", "9"), ("10", "T"))
    if card.rank.letter == letter
}
_HOUSE_RULES = {**egn.SAME_RULES, **egn.GAME_RULES, "num_deals": "hands"}
_NOT_PLAYED = {"fast_break": "fast break", "four_trick_tokens": "four-trick tokens"}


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
    rules = _rules(metadata["ruleset"], metadata["description"].text())
    variant, deals = rules.variant, document["deals"].items(MAX_DEALS)
    return Record(
        title=printable(metadata["title"].text(), 128),
        rules=rules,
        names=_names(metadata["players"], variant),
        opening_score=_score(metadata, "initialScore", variant) or variant.no_score,
        final_score=_score(metadata, "finalScore", variant),
        deals=tuple(_deal(deal, number, variant) for number, deal in enumerate(deals, 1)),
    )


def _names(players: JsonField, variant: Variant) -> tuple[str, ...]:
    names = list(variant.seat_names)
    for seat, player in enumerate(players.items(variant.players)):
        name = player["name"] if isinstance(player.value, dict) else player
        names[seat] = printable(name.text()) or names[seat]
    return tuple(names)


def _score(metadata: JsonField, key: str, variant: Variant) -> Score | None:
    score, sides = metadata[key], len(variant.sides)
    if sides == 3:
        described = metadata["description"].text()[:1024].partition(egn.SCORES_LABEL)[2]
        if found := re.search(rf"{key}=(\d{{1,4}})-(\d{{1,4}})-(\d{{1,4}})\b", described):
            return tuple(map(int, found.groups()))
        if key in described:
            raise metadata["description"].must_be(f"written with three scores, as {key}=4-0-2")
        if score.value == [0, 0]:  # all that the schema leaves room for
            return None
    points = tuple(side.number(0, 1000) for side in score.items(sides))
    if len(points) not in (0, sides):
        raise score.must_be("three scores, or [0, 0]" if sides == 3 else "two scores")
    return points or None


def _rules(ruleset: JsonField, description: str) -> HouseRules:
    changes = _described_rules(description)
    for key in ruleset.names():
        field = ruleset[key]
        if not field.given or key == "loner_march_score":
            continue
        if key in _HOUSE_RULES:
            changes[_HOUSE_RULES[key]] = field.value
        elif key == "loner_lead":
            changes[key] = field.text().lower().replace("_", " ")
        elif key == "min_rank":
            changes["pack"] = egn.PACKS_BY_MIN_RANK[field.number(7, 9)]
        elif key == "winning_score":
            if field.value or not ruleset["num_deals"].value:
                changes["points"] = field.value
        elif field.value and key in _NOT_PLAYED:
            raise Refusal(f"We do not play {_NOT_PLAYED[key]} ({field.path}).")
        elif field.value:
            raise Refusal(f"We do not know the variant {field.path}.")
    try:
        rules = STANDARD.changed(changes).in_force
    except Refusal as refusal:
        raise Refusal(f"We cannot follow {ruleset.path}. {refusal}") from None
    march, ours = ruleset["loner_march_score"], lone_march_points(rules.variant)
    if march.given and march.value != ours and rules.variant.has_partners:
        raise march.must_be(f"{ours} with {rules.players} players")
    return rules


def _described_rules(description: str) -> dict[str, Any]:
    listed = re.findall(r"\b(\w{1,40})=(\w+)", description[:1024].partition(egn.RULES_LABEL)[2])
    return {
        name: value == "true" if isinstance(DECLARED[name].default, bool) else value
        for name, value in listed
        if name in egn.DESCRIBED_RULES
    }


def _deal(deal: JsonField, number: int, variant: Variant) -> RecordedDeal:
    if isinstance(deal.value, str):
        raise Refusal(f"Deal {number} is a packed deal. Expand the record with egn-convert first.")
    state, (bidding, play) = deal["initialState"], _phases(deal["phases"])
    upcard = _Notation(variant).card(state["upCard"])
    alone, blind = (bidding if bidding["isAlone"].given else play)["isAlone"], upcard == BENNY
    bids = tuple(_bid(call, alone.flag() and not blind) for call in bidding["calls"].items(16))
    read = _Notation(variant, _trump(bids, upcard))
    shown = state["playerCards"] if state["playerCards"].given else state["player_cards"]
    hands = [read.shown_cards(hand, 5) for hand in shown.items(variant.players)]
    tricks = [tuple(map(read.card, trick.items(10))) for trick in play["tricks"].items(10)]
    while tricks and not tricks[-1]:
        tricks.pop()
    defence, discard = bidding["aloneDefender"], bidding["discard"]
    defender = defence.number(-1, variant.seats[-1]) if defence.given else -1
    exchange, gift = _exchanges(bidding["cardExchanges"], read)
    own_number = deal["dealNumber"].value
    return RecordedDeal(
        label=f"Deal {number}"
        + (f" (dealNumber {own_number})" if isinstance(own_number, int) else ""),
        dealer=read.seat(state["dealer"]),
        upcard=upcard,
        hands=(*hands, *[()] * (variant.players - len(hands))),
        exchange=exchange,
        bids=bids,
        alone_after_blind_call=alone.flag() if blind and alone.given else None,
        discard=None if _unknown(discard) else read.card(discard),
        defence_recorded=defence.given,
        lone_defender=None if defender == -1 else defender,
        gift=gift,
        tricks=tuple(tricks),
        ending=_ending(bidding["callAnnotations"], variant)
        or _ending(play["playAnnotations"], variant),
    )


def _phases(phases: JsonField) -> tuple[JsonField, JsonField]:
    by_type: dict[str, JsonField] = {}
    for phase in phases.items(2):
        kind = phase["type"].text()
        if kind not in (egn.BIDDING, egn.PLAY) or kind in by_type:
            raise phase["type"].must_be(f"{egn.BIDDING} or {egn.PLAY}, each at most once")
        by_type[kind] = phase
    return by_type.get(egn.BIDDING, _NOTHING), by_type.get(egn.PLAY, _NOTHING)


def _bid(call: JsonField, alone: bool) -> Bid:
    word = call.text().strip().lower()
    if word in ("pass", "p"):
        return Pass()
    if word in ("order", "o"):
        return Order(alone)
    if word not in _TRUMPS:
        raise call.must_be("Pass, Order, s, h, c, d or n")
    return Call(_TRUMPS[word], alone)


def _trump(bids: tuple[Bid, ...], upcard: Card) -> Suit | None:
    for bid in bids:
        if not isinstance(bid, Pass):
            return bid.suit if isinstance(bid, Call) else upcard.suit
    return None


@dataclass(frozen=True, slots=True)
class _Notation:
    """Reads the seats and cards of one deal. `trump` says which jacks `R` and `L` are."""

    variant: Variant
    trump: Suit | None = None

    def seat(self, seat: JsonField) -> Seat:
        return seat.number(0, self.variant.seats[-1])

    def card(self, card: JsonField) -> Card:
        code = card.text().strip().lower()
        if self.trump in SUITS and code in ("r", "l"):
            return right_bower(self.trump) if code == "r" else left_bower(self.trump)
        if code not in _CARDS:
            raise card.must_be("a card of known rank and suit, such as Td or Js")
        if (found := _CARDS[code]) not in self.variant.cards:
            key = "joker" if found == BENNY else "min_rank"
            raise Refusal(
                f"{card.path} is the {found.name}, which is not in this game's pack. "
                f"Check {key} in the ruleset."
            )
        return found

    def shown_cards(self, cards: JsonField, most: int) -> tuple[Card, ...]:
        return tuple(self.card(card) for card in cards.items(most) if not _unknown(card))


def _unknown(card: JsonField) -> bool:
    return re.fullmatch("|x.|.x", card.text().strip().lower()) is not None


def _exchanges(exchanges: JsonField, read: _Notation) -> tuple[Exchange | None, Gift | None]:
    """Going under, and partner's best.

    Cards with no sender come from the kitty. A card sent to another seat is partner's best, and
    the next that its taker sends is the discard. Any others sent to oneself go under the kitty.
    """
    seat: Seat | None = None
    moved: dict[bool, tuple[Card, ...]] = {}
    gift, discarded = None, False
    for exchange in exchanges.items(4):
        receiver = read.seat(exchange["receiver"])
        sender = read.seat(exchange["sender"]) if exchange["sender"].given else None
        if sender is not None and (gift or sender != receiver):
            (card,) = read.shown_cards(exchange["cards"], 1) or (None,)
            if gift is None:
                gift = Gift(sender, receiver, card)
            elif sender == gift.taker and receiver in (sender, gift.giver) and not discarded:
                gift, discarded = replace(gift, discard=card), True
            else:
                raise Refusal(f"Only the maker's discard follows partner's best ({exchange.path}).")
        elif seat not in (None, receiver) or (sender is not None) in moved:
            raise Refusal(f"Only one player a hand may go under, and once ({exchange.path}).")
        else:
            seat, moved[sender is not None] = receiver, read.shown_cards(exchange["cards"], 3)
    under = None if seat is None else Exchange(seat, moved.get(False, ()), moved.get(True, ()))
    return under, gift


def _ending(annotations: JsonField, variant: Variant) -> Move | None:
    pattern = rf"{egn.ENDING_LABEL}seat ([0-{variant.seats[-1]}]), ([\w ]+)"
    for index in annotations.names():
        for comment in annotations[index].items(50):
            if found := re.fullmatch(pattern, comment.text()):
                try:
                    return Move(int(found[1]), read_action(found[2]))
                except ValueError:
                    raise comment.must_be(f'like "{egn.ENDING_LABEL}seat 1, play Jh"') from None
    return None
