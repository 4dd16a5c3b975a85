"""Small records, written in the notation of the rule tests."""

import json

from euchre.records.egn_reader import read_record
from euchre.records.referee import replay
from tests.game.positions import THREE

CARDS = THREE.split(", ")
TRICKS = " / ".join(" ".join(CARDS[start : start + 4]) for start in range(0, 20, 4))


def deal(calls="Order", tricks=TRICKS, hands=None, **bidding):
    """Seat 0 deals and turns up the nine of hearts. Slashes divide tricks, and hands."""
    state = {"dealer": 0, "upCard": "9h"}
    if hands:
        state["playerCards"] = [hand.split() for hand in hands.split("/")]
    phases = [{"phaseNumber": 0, "type": "EUCHRE_BIDDING", "calls": calls.split(), **bidding}]
    if tricks:
        played = [trick.split() for trick in tricks.split("/")]
        phases.append({"phaseNumber": 1, "type": "TRICK_PLAY", "tricks": played})
    return {"dealNumber": 0, "initialState": state, "phases": phases}


def record(*deals, version="1.4", **metadata):
    return {
        "fileType": "Euchre Game Notation",
        "version": version,
        "metadata": {"players": ["Ann", "Bo", "Cy", "Di"], "initialScore": [0, 0], **metadata},
        "deals": list(deals),
    }


def saved(document):
    return json.dumps(document).encode()


def final_game(document):
    return replay(read_record(saved(document)))[-1].game


def only(seat, hands):
    """These hands with all but one seat's left out."""
    return "/".join(hand * (each == seat) for each, hand in enumerate(hands.split("/")))
