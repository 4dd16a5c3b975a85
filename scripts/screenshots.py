"""Render the main screens in simcord's preview, at phone and desktop width.

    python -m scripts.screenshots          remakes the README's, in docs/images
    python -m scripts.screenshots FOLDER   writes every one there, to be looked at

Needs the `screenshots` extra, and chromium on PATH.
"""

import asyncio
import shutil
import sys
from functools import partialmethod
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import BrowserType
from simcord.backend.cdn import CDN_BASE

from bot.core.drawing.cards import emoji_images
from bot.tables.screens.hand import to_act
from euchre.actions import Order
from tests.competitions.nights.evening import Evening
from tests.support.club import open_club
from tests.support.games import stacked

WIDTHS = {"phone": 390, "desktop": 900}
IN_README = {f"{name}-phone" for name in ("bidding", "hand", "channel", "loner", "hand-over")}
# Barbara makes hearts, and then Chi-Chih has a loner.
DEALS = (
    stacked("9s Ts Qs Ks 9c/Jh Ah Kh As Tc/Jd Td Qd Kd Ad/Js Jc Qc Kc Ac", "9h"),
    stacked("9d Td Qd Kd Ad/9s Ts Qs Ks 9c/Jh Jd Ah Kh Qh/Js Jc Qc Kc Ac", "9h", dealer=1),
)


class Camera:
    def __init__(self, club, folder, wanted):
        self.club, self.folder, self.wanted = club, folder, wanted
        images = emoji_images()
        # The simulator keeps an emoji's name but not its image.
        self.assets = {
            f"{CDN_BASE}/emojis/{markup.split(':')[-1][:-1]}.png": (f"{key}.png", images[key])
            for key, markup in club.services.faces.emojis.items()
        }

    async def take(self, name, message, member):
        in_dm = message.channel.id == member.user.dm_channel.id
        channel, viewer = (member.user.dm_channel, member.user) if in_dm else (None, member)
        preview = self.club.env.preview(
            channel or self.club.channel, viewers=[viewer], assets=self.assets
        )
        async with preview:
            for device, width in WIDTHS.items():
                if self.wanted(shot := f"{name}-{device}"):
                    await preview.screenshot(
                        self.folder / f"{shot}.png",
                        target=message.id,
                        viewport=(width, 1400),
                        allow_incomplete=True,
                    )


async def game(club, camera):
    adi = club.members[0]

    def acting(table):
        return next(member for member in club.members if to_act(table, member.id))

    await club.seat(club.members[:2])
    await camera.take("lobby", club.board(), adi)
    await club.seat(club.members[2:])
    bidder = acting(await club.table())
    await camera.take("bidding", club.hand(bidder), bidder)

    def mid_trick(table):
        return len(table.game.hand.public.trick) == 2

    await club.play(until=lambda table: table.game.hand.public.tricks)
    player = acting(await club.play(until=mid_trick))
    await camera.take("hand", club.hand(player), player)
    await camera.take("channel", club.board(), adi)
    loner = acting(await club.play(until=lambda table: len(table.game.hands) == 2))
    await club.by_dm_command(loner, Order(alone=True))
    await club.play(until=lambda table: len(table.game.hand.public.tricks) == 1)
    await camera.take("loner", club.hand(club.members[1]), club.members[1])
    await club.play(until=lambda table: table.game.turn is None)
    await camera.take("hand-over", club.hand(loner), loner)
    await club.play()
    await camera.take("game-over", club.board(), adi)
    for command in ("standings", "stats", "review", "help"):
        await camera.take(command, (await adi.slash(club.channel, command)).response.message, adi)


async def night(club, camera):
    evening = Evening(club, 13)
    await evening.open()
    await club.say(club.organiser, "night round")
    await club.wait(10)
    await camera.take("night", club.board(), club.organiser)


async def main(folder, wanted):
    with TemporaryDirectory() as scratch:
        async with open_club(f"sqlite:///{scratch}/euchre.db", shuffles=DEALS, emojis=True) as club:
            club.env.backend.bot_user.name = club.env.backend.bot_user.global_name = "Euchre"
            camera = Camera(club, folder, wanted)
            await game(club, camera)
            await night(club, camera)


if __name__ == "__main__":
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        sys.exit("chromium is not on PATH")
    # simcord would ask for Playwright's own download.
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=chromium)
    out = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "images"
    out.mkdir(parents=True, exist_ok=True)
    asyncio.run(main(out, lambda shot: bool(sys.argv[1:]) or shot in IN_README))
