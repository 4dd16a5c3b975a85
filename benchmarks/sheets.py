"""Time reading score sheets of a tenth of the row limit and of the whole limit."""

import io
import string
import time
from datetime import date, timedelta
from itertools import count, islice
from random import Random

import openpyxl

from euchre.league.sheets import read_sheet, similar_names, write_rows
from euchre.league.sheets.limits import MAX_ROWS, MAX_WORKBOOK_ROWS

PLAYERS = 2_000


def names(random, length):
    return ["".join(random.choices(string.ascii_lowercase, k=length)) for _ in range(PLAYERS)]


def games():
    random = Random(0)
    players = sorted(set(names(random, 5)))
    for number in count():
        day = date(2000, 1, 1) + timedelta(number // 60)
        yield day, number % 6 + 1, *random.sample(players, 4), 10, random.randrange(10)


def by_game():
    yield "Date", "Round", "A1", "A2", "B1", "B2", "Score A", "Score B"
    yield from games()


def by_player(slip=False):
    yield "Date", "Round", "Name", "Partner", "Opponent 1", "Opponent 2", "Total"
    for day, number, a, b, c, d, ours, theirs in games():
        yield day, number, a, a if slip else b, c, d, ours
        yield day, number, b, a, c, d, ours
        yield day, number, c, d, a, b, theirs
        yield day, number, d, c, a, b, theirs


def as_csv(rows):
    return write_rows(next(rows), rows)


def as_xlsx(rows):
    book = openpyxl.Workbook(write_only=True)
    tab = book.create_sheet()
    for row in rows:
        tab.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def main():
    for title, rows, save, limit in (
        ("CSV by game", by_game, as_csv, MAX_ROWS),
        ("CSV by player", by_player, as_csv, MAX_ROWS),
        ("CSV by player, a slip a game", lambda: by_player(slip=True), as_csv, MAX_ROWS),
        ("xlsx by player", by_player, as_xlsx, MAX_WORKBOOK_ROWS),
    ):
        files = (save(islice(rows(), size + 1)) for size in (limit // 10, limit))
        small, large = (seconds(read_sheet, data) for data in files)
        print(
            f"{title:30}{limit:8,} rows{large:6.2f} s, a tenth{small:6.2f} s, "
            f"ratio{large / small:5.1f}"
        )
    new, known = names(Random(1), 12), names(Random(2), 12)
    print(f"{PLAYERS:,} new names against as many: {seconds(similar_names, new, known):.2f} s")


if __name__ == "__main__":
    main()
