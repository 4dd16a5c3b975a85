"""Names that strain a message, and a check that it still fits Discord's limits."""

from bot.core.fitting import length

AWKWARD_NAMES = ["@" * 32, "🂡" * 32, "א_" * 16, "[x](https://a.b) **@everyone**"]


def assert_fits(screen):
    assert length(screen.text) <= 2000
    assert len(screen.rows) <= 5
    assert all(len(row) <= 5 and all(len(b.label) <= 34 for b in row) for row in screen.rows)
    assert length(screen.body) <= 4096
    assert len(screen.fields) <= 25
    assert all(0 < length(value) <= 1024 for _, value in screen.fields)
    parts = [screen.title, screen.body, screen.footer, *(p for f in screen.fields for p in f)]
    assert sum(map(length, parts)) <= 6000
    assert "@everyone" not in "".join(parts)
