"""The C programs of this folder, compiled and loaded. They need `gcc`."""

import ctypes
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

FAST = ("-O3", "-march=native", "-ffast-math")
_RULES = (
    "players pack joker no_trump stick_the_dealer must_hold_trump canadian_loner "
    "lead_left_of_loner euchred_loner defend_alone defend_any partners_best "
    "farmers_hand ace_no_face go_under"
)


class Rules(ctypes.Structure):
    """The `Rules` of `engine.h`, which are the standard ones unless changed."""

    _fields_ = [(name, ctypes.c_int8) for name in _RULES.split()]

    def __init__(self, **changes: int) -> None:
        standard = {"players": 4, "pack": 24, "stick_the_dealer": 1, "euchred_loner": 2}
        super().__init__(**standard | changes)


def compiled(source: Path, *options: str) -> ctypes.CDLL:
    with TemporaryDirectory() as folder:
        program, library = Path(folder, "program.o"), Path(folder, "program.so")
        # Linking with -ffast-math would change the arithmetic of the whole process.
        subprocess.run(["gcc", *options, "-fPIC", "-c", "-o", program, source], check=True)
        subprocess.run(["gcc", "-shared", "-o", library, program, "-lm"], check=True)
        return ctypes.CDLL(str(library))
