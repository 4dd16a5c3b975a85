"""The processor time and peak memory of reading the costliest files known, a process each."""

import resource
import time
from multiprocessing import get_context
from random import Random

from euchre.league.sheets import read_sheet
from euchre.refusal import Refusal
from tests.league.workbooks import ROWS_END, STRINGS, STYLES, TAB, padded

ROWS = 199_990
DATE = '<c s="1"><v>45000.5</v></c>'


def csv(header, row):
    return "\n".join([header, *map(row, range(ROWS))]).encode()


def strangers():
    random = Random(0)
    return csv(
        "Round,Name,Partner,Opponent 1,Opponent 2,Total",
        lambda _: "1,{},{},{},{},5".format(*random.sample(range(9_000), 4)),
    )


FILES = {
    "150,000 styles": lambda: padded((STYLES, "</cellXfs>", "<xf/>" * 149_000)),
    "48 MB of texts": lambda: padded(
        (STRINGS, "</sst>", f"<si><t>🎉{'a' * 30_000}</t></si>" * 1_600)
    ),
    "1.2 million empty rows": lambda: padded((TAB, ROWS_END, "<row></row>" * 1_190_000)),
    "580,000 dates": lambda: padded((TAB, ROWS_END, f"<row>{DATE * 29}</row>" * 19_990)),
    "one row of 580,000 dates": lambda: padded((TAB, f"</row>{ROWS_END}", DATE * 580_000)),
    "200,000 workbook rows": lambda: padded((TAB, ROWS_END, f"<row>{DATE * 7}</row>" * ROWS)),
    "a row of 10 million commas": lambda: b"Us,Them,Score\nA/B,C/D,10-2" + b"," * 10_000_000,
    "5 million lines, not Unicode": lambda: b"Us,Them,Score\n" + b"\xe9\n" * 5_000_000,
    "a round and a doubt a game": lambda: csv(
        "Date,Round,Us,Them,Score",
        lambda n: f"{30_000 + n // 9},{n},a{n % 2000}/b{n % 1999},c{n % 1998}/d{n % 1997},99-0",
    ),
    "no two rows of one game": strangers,
}


def make(title):
    return FILES[title]()


def read(data):
    start = time.process_time()
    try:
        outcome = f"games read: {len(read_sheet(data).games):,}"
    except Refusal as refusal:
        outcome = str(refusal)[:50]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # kB on Linux
    return f"{time.process_time() - start:5.1f} s{peak:5.0f} MB  {outcome}"


def main():
    # Files are made apart too, since a process inherits the peak of the one that started it.
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for title in FILES:
            print(f"{title:30}{pool.apply(read, [pool.apply(make, [title])])}", flush=True)


if __name__ == "__main__":
    main()
