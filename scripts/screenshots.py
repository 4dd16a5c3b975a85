"""Render the main screens in simcord's preview, at phone and desktop width.

    python -m scripts.screenshots                          remakes the README's, in docs/images
    python -m scripts.screenshots FOLDER                   writes every one there, to be looked at
    python -m scripts.screenshots FOLDER british --phone   only these scenes, at phone width

Needs the `screenshots` extra, and chromium on PATH.
"""

import argparse
import asyncio
import shutil
import sys
from functools import partial, partialmethod
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.async_api import BrowserType
from simcord.backend.cdn import CDN_BASE

from bot.core.drawing.card_emojis import emoji_images
from bot.tables.screens.hand import to_act
from euchre.actions import Call, Order, Pass, Play
from euchre.cards import BENNY, NO_TRUMP, card_from_code
from euchre.dealing import Shuffle
from euchre.house_rules import PRESETS, STANDARD
from euchre.views import Phase
from tests.competitions.nights.evening import Evening
from tests.support.club import open_club
from tests.support.games import stacked

WIDTHS = {"phone": 390, "desktop": 900}
PHONE_HEIGHT = 844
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

    async def take(self, name, message, member, *, in_channel=False):
        """One message or, if `in_channel`, a screenful of the conversation down to it."""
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
                        viewport=(width, PHONE_HEIGHT if in_channel else 1400),
                        layout="channel" if in_channel else "message",
                        mode="viewport" if in_channel else "surface",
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


async def shortcuts(club, camera):
    """A card chosen ahead."""
    dabbala = club.members[3]
    await club.deal()
    await club.play(until=lambda table: table.game.hand.public.phase is Phase.PLAY)
    await club.by_dm_command(club.members[1], Play(card_from_code("Tc")))
    await camera.take("ahead", club.hand(dabbala), dabbala, in_channel=True)
    await club.tap(dabbala, club.hand(dabbala), "Qc")
    await camera.take("chosen", club.hand(dabbala), dabbala, in_channel=True)


async def alone(club, camera):
    """What someone does by themselves: the guided game, practice, a review and a drill."""
    adi = club.members[0]

    async def tap(message, label):
        return (await club.tap(adi, message, label)).response.message

    door = (await adi.user.slash("euchre")).response.message
    await camera.take("door", door, adi)
    question = await tap(door, "Drills")
    await camera.take("drill", question, adi)
    await camera.take("drill-answer", await tap(question, "pass"), adi)
    for name, label in ("guided", "Learn"), ("practice", "Practice"):
        await tap((await adi.user.slash("euchre")).response.message, label)
        table = await club.tables.of_person(adi.id)
        table = await club.play(table=table, until=lambda table: table.on_turn)
        await camera.take(name, club.hand(adi), adi)
        await club.play(table=table, until=lambda table: table.game.turn is None)
        await camera.take(f"{name}-review", (await adi.user.slash("review")).response.message, adi)
        await adi.user.slash("leave")


async def night(club, camera):
    evening = Evening(club, 13)
    await evening.open()
    await club.say(club.organiser, "night round")
    await club.wait(10)
    await camera.take("night", club.board(), club.organiser)


async def other_game(name, club, camera, *, rules, bids=()):
    """Each kind of decision in a hand, after these opening bids, and then the game's end."""
    club.members += [club.add_member(each) for each in ("Edsger", "Frances")]
    bids, seen, adi = iter(bids), set(), club.members[0]

    async def look_and_move(member, action, _channel):
        hand = (await club.table()).game.hand.public
        mid_trick = hand.tricks and len(hand.trick) == hand.contract.players - 1
        if hand.phase not in seen and (mid_trick or hand.phase is not Phase.PLAY):
            seen.add(hand.phase)
            await camera.take(f"{name}-{hand.phase.name.lower()}", club.hand(member), member)
            if mid_trick:
                await camera.take(f"{name}-board", club.board(), adi)
        await club.by_dm_command(member, next(bids, action))

    await club.deal(rules=rules.changed({"points": 1}))
    await club.play(look_and_move)
    await camera.take(f"{name}-story", club.posts()[-2], adi)
    await camera.take(f"{name}-over", club.hand(adi), adi)


async def whole_game(name, club, camera, *, in_channel):
    """What Adi's phone shows at each of her turns and at the end, as the others talk or not."""
    adi, rng, turns = club.members[0], Random(0), iter(range(1, 100))

    async def look_and_move(member, action, _channel):
        if member is adi:
            await camera.take(f"{name}-{next(turns):02}", club.hand(adi), adi, in_channel=True)
        if in_channel:
            await club.by_button(member, action)
            for _ in range(rng.choice((0, 0, 1, 2))):
                await rng.choice(club.members).send(club.channel, "Who dealt this mess?")
            await club.wait(3)
        else:
            await club.by_text(member, action)

    await club.seat(hands=2)
    if in_channel:
        await club.tap(adi, club.board(), "My hand")
    await club.play(look_and_move)
    last = club.board() if in_channel else club.hand(adi)
    await camera.take(f"{name}-end", last, adi, in_channel=True)


def family_scene(name, rules, *, benny_up=False, bids=()):
    """A game's scene, with a first deal that has the Benny turned up if that is asked for."""
    rng, variant = Random(name), rules.variant
    while ((deal := Shuffle.random(rng, variant)).deal(0, variant).upcard == BENNY) != benny_up:
        continue
    return partial(other_game, name, rules=rules, bids=bids), [deal]


# Each scene, with its first deals.
SCENES = {
    "game": (game, DEALS),
    "shortcuts": (shortcuts, DEALS),
    "alone": (alone, ()),
    "night": (night, ()),
    "chatty": (partial(whole_game, "chatty", in_channel=True), ()),
    "dm": (partial(whole_game, "dm", in_channel=False), ()),
    **{name: family_scene(name, PRESETS[name]) for name in ("two-handed", "three-handed")},
    "six-handed": family_scene("six-handed", PRESETS["six-handed"], benny_up=True),
    "british": family_scene("british", PRESETS["british"], bids=[Pass(), Order(alone=True)]),
    "no-trump": family_scene(
        "no-trump",
        STANDARD.changed({"no_trump": True, "partners_best": True, "pack": 32}),
        bids=[*[Pass()] * 4, Call(NO_TRUMP, alone=True)],
    ),
}


async def main(folder, scenes, wanted):
    for scene, deals in map(SCENES.get, scenes):
        with TemporaryDirectory() as scratch:
            url = f"sqlite:///{scratch}/euchre.db"
            async with open_club(url, shuffles=deals, emojis=True) as club:
                club.env.backend.bot_user.name = club.env.backend.bot_user.global_name = "Euchre"
                await scene(club, Camera(club, folder, wanted))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Render the main screens.")
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("scenes", nargs="*", help=f"any of: {', '.join(SCENES)}")
    parser.add_argument("--phone", action="store_true", help="leave out the desktop's width")
    asked = parser.parse_args()
    if unknown := set(asked.scenes) - SCENES.keys():
        parser.error(f"there is no scene called {min(unknown)}")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        sys.exit("chromium is not on PATH")
    # simcord would ask for Playwright's own download.
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=chromium)
    if asked.folder is None:
        images = Path(__file__).parents[1] / "docs" / "images"
        asyncio.run(main(images, ["game"], IN_README.__contains__))
    else:
        asked.folder.mkdir(parents=True, exist_ok=True)
        ending = "-phone" if asked.phone else ""
        asyncio.run(main(asked.folder, asked.scenes or SCENES, lambda shot: shot.endswith(ending)))
