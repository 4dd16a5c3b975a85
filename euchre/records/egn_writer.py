"""Writes finished games in Euchre Game Notation 1.4, which every later schema also accepts."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from euchre.actions import Action, Call, Order
from euchre.cards import Card
from euchre.game import Game
from euchre.hand import Hand
from euchre.house_rules import DECLARED, HouseRules
from euchre.narration import Narrator
from euchre.records import egn
from euchre.refusal import Refusal
from euchre.scoring import lone_march_points
from euchre.variant import FOUR_HANDED

DEALS_PER_FILE = 100  # the schema's limit


def write_records(
    game: Game, names: Sequence[str], *, title: str, date: datetime | None = None
) -> tuple[str, ...]:
    """A finished game as the JSON text of one file for each hundred deals, in order."""
    if not game.over:
        raise Refusal("This game is not over. A record shows every hand, so wait until it is.")
    starts = range(0, len(game.hands) or 1, DEALS_PER_FILE)
    narrator = Narrator([_storable(name, 64) for name in names], lambda card: card.code)
    texts = []
    for part, start in enumerate(starts, 1):
        before, after = game.as_of(start - 1), game.as_of(start + DEALS_PER_FILE - 1)
        rules = game.rules.in_force
        if rules.hands:
            rules = replace(rules, hands=rules.hands - before.hands_played)
        sentences = [f"Part {part} of {len(starts)}."] if len(starts) > 1 else []
        sentences += _described(rules)
        scores = {"initialScore": before.score, "finalScore": after.score}
        if len(after.score) > 2:
            listed = (f"{key}={'-'.join(map(str, score))}" for key, score in scores.items())
            sentences.append(f"{egn.SCORES_LABEL}{', '.join(listed)}.")
            scores = {"initialScore": (0, 0)}
        metadata = {
            "title": _storable(title, 128),
            **({"description": " ".join(sentences)} if sentences else {}),
            **({"date": date.isoformat(timespec="seconds")} if date else {}),
            "players": narrator.names,
            **scores,
            "ruleset": _ruleset(rules),
        }
        deals = [_deal(hand, number, narrator) for number, hand in enumerate(after.hands[start:])]
        record = {"fileType": egn.FILE_TYPE, "version": "1.4", "metadata": metadata, "deals": deals}
        texts.append(json.dumps(record, ensure_ascii=False, indent=1) + "\n")
    return tuple(texts)


def _storable(text: str, limit: int) -> str:
    return text[:limit].encode(errors="replace").decode()


def _ruleset(rules: HouseRules) -> dict[str, Any]:
    ruleset = {
        **({"num_deals": rules.hands} if rules.hands else {"winning_score": rules.points}),
        "loner_lead": rules.loner_lead.upper().replace(" ", "_"),
        **{key: getattr(rules, name) for key, name in egn.SAME_RULES.items()},
    }
    for key, name in egn.GAME_RULES.items():
        if (value := getattr(rules, name)) != DECLARED[name].default:
            ruleset[key] = value
    if rules.variant.pack != FOUR_HANDED.pack:
        ruleset["min_rank"] = int(min(rules.variant.cards).rank)
    if (march := lone_march_points(rules.variant)) != lone_march_points(FOUR_HANDED):
        ruleset["loner_march_score"] = march
    return ruleset


def _described(rules: HouseRules) -> list[str]:
    listed = [
        f"{name}={value}".lower()
        for name in egn.DESCRIBED_RULES
        if (value := getattr(rules, name)) != DECLARED[name].default
    ]
    return [f"{egn.RULES_LABEL}{', '.join(listed)}."] if listed else []


def _deal(hand: Hand, number: int, narrator: Narrator) -> dict[str, Any]:
    public, dealt = hand.public, hand.dealt
    assert public.result
    phases = [_bidding(hand)]
    key, index = "callAnnotations", len(public.bids)
    if public.contract:
        tricks = [_codes(card for _, card in trick) for trick in (*public.tricks, public.trick)]
        phases.append({"phaseNumber": 1, "type": egn.PLAY, "tricks": list(filter(None, tricks))})
        key, index = "playAnnotations", sum(map(len, tricks))
    if cause := public.result.cause:
        # Kept out of the calls and tricks, so that other readers see a legal, unfinished deal.
        ending = f"{egn.ENDING_LABEL}seat {cause.seat}, {cause.action}"
        phases[-1][key] = {str(index): [ending, narrator.result(public)]}
    state = {
        "dealer": public.dealer,
        "upCard": dealt.upcard.code,
        "playerCards": [_codes(cards) for cards in dealt.hands],
    }
    return {"dealNumber": number, "initialState": state, "phases": phases}


def _bidding(hand: Hand) -> dict[str, Any]:
    public, contract = hand.public, hand.public.contract
    phase: dict[str, Any] = {
        "phaseNumber": 0,
        "type": egn.BIDDING,
        "calls": [_call(bid.action) for bid in public.bids],
        "isAlone": bool(contract and contract.alone),
    }
    if hand.discard:
        phase["discard"] = hand.discard.code
    if contract and public.lone_defence_allowed:
        phase["aloneDefender"] = -1 if contract.lone_defender is None else contract.lone_defender
    if exchanges := list(_exchanges(hand)):
        phase["cardExchanges"] = exchanges
    return phase


def _exchanges(hand: Hand) -> Iterator[dict[str, Any]]:
    if (seat := hand.public.went_under) is not None:
        yield {"receiver": seat, "cards": _codes(hand.dealt.buried[:3])}
        yield {"sender": seat, "receiver": seat, "cards": _codes(hand.put_under)}
    if hand.public.contract and hand.given and hand.makers_discard:
        maker = hand.public.contract.maker
        (partner,) = hand.public.variant.partners_of(maker)
        yield {"sender": partner, "receiver": maker, "cards": [hand.given.code]}
        yield {"sender": maker, "receiver": maker, "cards": [hand.makers_discard.code]}


def _call(bid: Action) -> str:
    if isinstance(bid, Call):
        return bid.suit.letter
    return "Order" if isinstance(bid, Order) else "Pass"


def _codes(cards: Iterable[Card]) -> list[str]:
    return [card.code for card in cards]
