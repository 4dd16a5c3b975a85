"""Who had the cards: the points that a deal promises before anyone has made a choice."""

from euchre.game import Game
from euchre.players.bidding import TURNS, Auction
from euchre.players.inference import bidding_chance
from euchre.players.masks import plain
from euchre.players.outlook import Outlook


def par_of(game: Game, index: int) -> float:
    """The net points that seats 0 and 2 can expect from the cards dealt in `game.hands[index]`.

    Club players play the deal for its points, and a close bid goes each way by its chance. It
    looks at all four hands, so it is for finished hands only. Having the deal counts as luck too.
    """
    hand = game.hands[index]
    if hand.public.upcard is None:
        return 0.0
    rules = game.rules.changed({"hands": 1})
    start = Game(rules).deal(hand.shuffle, hand.public.dealer)
    if start.hand.public.upcard is None:
        start = start.after(*hand.moves[0])  # the cut
    view = start.seat_view(0)
    auction, deal = Auction(view), (*map(plain, start.hand.held), plain(start.hand.buried))
    outlook, par, passed = Outlook(view, auction), 0.0, 1.0
    for turn in range(TURNS):
        if offers := auction.offers(deal[auction.seat(turn)], turn):
            trump, gain, alone = max(offers, key=lambda offer: offer.gain)
            calls = passed * (1 if auction.stuck(turn) else bidding_chance(gain))
            lone = bidding_chance(alone)
            par += calls * lone * outlook.after_naming(deal, turn, trump, True)
            par += calls * (1 - lone) * outlook.after_naming(deal, turn, trump, False)
            passed -= calls
    return par
