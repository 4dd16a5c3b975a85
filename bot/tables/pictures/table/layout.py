"""Which sprites make up the picture of a table, and where they go."""

from collections.abc import Iterator
from random import Random

from bot.core.drawing import card_art
from bot.tables.pictures.table import corners, trick
from bot.tables.pictures.table.bidding import bidding
from bot.tables.pictures.table.cloth import cloth
from bot.tables.pictures.table.own_cards import held, own_cards
from bot.tables.pictures.table.positions import HEIGHT, HEIGHT_WITH_CARDS, WIDTH
from bot.tables.pictures.table.result import is_notable, result, winner
from bot.tables.pictures.table.scene import TableScene
from bot.tables.pictures.table.seats import seats
from bot.tables.pictures.table.sprites import SHADED_PAPER, Placed, Sprite
from euchre.cards import ALL_CARDS
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.views import Phase, SeatView

_SAMPLE_GAMES = 10


def lay_out(scene: TableScene) -> list[Placed]:
    """The sprites from back to front. The first fills the picture."""
    view, hand, side = scene.view, scene.view.hand, winner(scene.view)
    won = side is not None and (scene.viewer is None or side == scene.sides[0])
    middle = result if hand.result else trick.trick if hand.phase is Phase.PLAY else bidding
    height = HEIGHT if scene.viewer is None else HEIGHT_WITH_CARDS
    return [
        Placed(cloth(height, won or is_notable(hand), won), WIDTH // 2, height // 2),
        *corners.corners(scene),
        *middle(scene),
        *seats(scene),
        *(own_cards(view, scene.ahead) if isinstance(view, SeatView) else ()),
    ]


def common_sprites() -> Iterator[Sprite]:
    """Every card, and the sprites of a few games played at random, some more than once."""
    for card in ALL_CARDS:
        yield from (trick.face_up(card), corners.upcard(card))
        yield from (corners.small_card(card, won) for won in (False, True))
        yield from (
            held(card, paper) for paper in (card_art.PAPER, card_art.TRUMP_PAPER, SHADED_PAPER)
        )
    rng = Random(1)
    for _ in range(_SAMPLE_GAMES):
        game = Game()
        while not game.over:
            if game.turn is None:
                game = game.deal(Shuffle.random(rng))
            else:
                legal = game.hand.legal(game.turn)
                game = game.after(game.turn, legal[0] if rng.random() < 0.6 else rng.choice(legal))
            viewer = rng.choice((*game.variant.seats, None))
            view = game.public_view() if viewer is None else game.seat_view(viewer)
            scene = TableScene(view, game.variant.seat_names)
            yield from (placed.sprite for placed in lay_out(scene))
