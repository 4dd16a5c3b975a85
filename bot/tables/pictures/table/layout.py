"""Which sprites make up the picture of a table, and where they go."""

from collections.abc import Iterator
from random import Random

from bot.tables.pictures.table import corners, trick
from bot.tables.pictures.table.bidding import bidding
from bot.tables.pictures.table.cloth import cloth
from bot.tables.pictures.table.result import is_notable, result, winner
from bot.tables.pictures.table.scene import TableScene
from bot.tables.pictures.table.seats import seats
from bot.tables.pictures.table.sprites import HEIGHT, WIDTH, Placed, Sprite
from euchre.cards import PACK
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.seats import SEAT_NAMES, SEATS, side_of
from euchre.views import Phase

_SAMPLE_GAMES = 10


def lay_out(scene: TableScene) -> list[Placed]:
    """The sprites from back to front. The first fills the picture."""
    hand, side = scene.view.hand, winner(scene.view)
    won = side is not None and (scene.viewer is None or side == side_of(scene.viewer))
    middle = result if hand.result else trick.trick if hand.phase is Phase.PLAY else bidding
    return [
        Placed(cloth(won or is_notable(hand), won), WIDTH // 2, HEIGHT // 2),
        *corners.corners(scene),
        *seats(scene),
        *middle(scene),
    ]


def common_sprites() -> Iterator[Sprite]:
    """Every card, and the sprites of a few games played at random, some more than once."""
    for card in PACK:
        yield from (trick.face_up(card), corners.upcard(card))
        yield from (corners.small_card(card, won) for won in (False, True))
    rng = Random(1)
    for _ in range(_SAMPLE_GAMES):
        game = Game()
        while not game.over:
            if game.turn is None:
                game = game.deal(Shuffle.random(rng))
            else:
                legal = game.hand.legal(game.turn)
                game = game.after(game.turn, legal[0] if rng.random() < 0.6 else rng.choice(legal))
            scene = TableScene(game.public_view(), SEAT_NAMES, rng.choice((*SEATS, None)))
            yield from (placed.sprite for placed in lay_out(scene))
