"""`euchre replay`: referee and narrate a record in Euchre Game Notation."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from bot.cli.files import contents
from euchre.narration import Narrator, counted
from euchre.records.commentary import closing_score, points_lost, verdicts, warnings
from euchre.records.egn import Record
from euchre.records.egn_reader import MAX_RECORD_BYTES, read_record
from euchre.records.referee import ReplayedDeal, replay


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="euchre replay",
        description="Referee and narrate a record in Euchre Game Notation. "
        "Exits 1, naming the deal, trick and card, if the play is illegal.",
    )
    parser.add_argument("file", metavar="FILE", help="an .egn file, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    parser.add_argument("--review", action="store_true", help="point out the players' mistakes")
    parser.add_argument("--seed", type=int, default=0, help="for the review (default: 0)")
    options = parser.parse_args(argv)
    record = read_record(_contents(options.file))
    deals = replay(record)
    seed = options.seed if options.review else None
    if options.json:
        print(json.dumps(_summary(record, deals, seed)))
    else:
        for line in _story(record, deals, seed):
            print(line, flush=options.review)
    return 0


def _contents(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1)
    return contents(name, MAX_RECORD_BYTES)


def _story(record: Record, deals: Sequence[ReplayedDeal], seed: int | None) -> Iterator[str]:
    narrator = Narrator(record.names)
    if record.title:
        yield record.title
    yield f"House rules: {'; '.join(record.rules.differences()) or 'standard'}."
    yield f"Score at the start: {narrator.score(record.opening_score)}."
    for number, deal in enumerate(deals, 1):
        yield f"\nDeal {number}"
        yield from narrator.story(deal.game.hand.public)
        yield f"Score: {narrator.score(deal.game.score)}."
        if seed is not None:
            yield from _review(record, deal, seed)
    yield ""
    yield from warnings(record, deals)
    if not deals or not deals[-1].game.over:
        yield "The record stops before the game ends."
    elif (winner := deals[-1].game.winner) is None:
        yield "The game is tied."
    else:
        yield f"{narrator.wins(winner)}."


def _review(record: Record, deal: ReplayedDeal, seed: int) -> Iterator[str]:
    judged = list(verdicts(deal, seed))
    mistakes = [(seat, verdict) for seat, verdict in judged if verdict.mistake]
    yield f"Review: {counted(len(mistakes), 'mistake')} in {counted(len(judged), 'choice')}."
    for seat, verdict in mistakes:
        yield (
            f'  {verdict.moment}: {record.names[seat]} chose "{verdict.made}", and '
            f'"{verdict.best}" was worth about {verdict.cost:.1f} points more. {verdict.reason}'
        )


def _summary(record: Record, deals: Sequence[ReplayedDeal], seed: int | None) -> dict[str, Any]:
    summary = {
        "deals": len(deals),
        "score": closing_score(record, deals),
        "players": record.names,
        "over": bool(deals) and deals[-1].game.over,
        "winner": deals[-1].game.winner if deals else None,
        "warnings": list(warnings(record, deals)),
    }
    if seed is not None:
        judged = [list(verdicts(deal, seed)) for deal in deals]
        summary["points_lost"] = [round(lost, 3) for lost in points_lost(record, chain(*judged))]
        summary["review"] = [
            {
                "deal": number,
                "seat": seat,
                "moment": verdict.moment,
                "made": str(verdict.made),
                "best": str(verdict.best),
                "cost": round(verdict.cost, 3),
                "margin": round(verdict.margin, 3),
                "mistake": verdict.mistake,
                "reason": verdict.reason,
            }
            for number, each in enumerate(judged, 1)
            for seat, verdict in each
        ]
    return summary
