import pytest

from bot.core.drawing import fonts


@pytest.fixture
def no_fonts(monkeypatch):
    """A host where none of the fonts that are looked for is installed."""
    monkeypatch.setattr(fonts, "TEXT_FILES", ("NotInstalled-Bold.ttf",))
    monkeypatch.setattr(fonts, "EMOJI_FILES", {"NotInstalledEmoji.ttf": 109})


@pytest.fixture(params=["this host's fonts", "no fonts"])
def any_host(request):
    if request.param == "no fonts":
        request.getfixturevalue("no_fonts")


@pytest.fixture(params=[(), ("DejaVuSans-Bold.ttf",)], ids=["built in", "widest"])
def any_width(request, monkeypatch):
    monkeypatch.setattr(fonts, "TEXT_FILES", request.param)
