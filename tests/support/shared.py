"""Outside test data, which lives beside the checkout and is not ours to redistribute."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(
    not (SHARED / "egn").is_dir(), reason="the outside test data is not at ../shared"
)
