"""One player's hand, drawn only from what they may see. Its text alone is enough to play from."""

from dataclasses import replace
from typing import NamedTuple

from bot.core.screens.faces import Faces, Look
from bot.core.screens.screen import Button, Menu, Screen, Style, button_id
from bot.tables.ahead import may_choose, on_its_turn
from bot.tables.kinds import Kind
from bot.tables.model import Presence, Sitter, Status, Table
from bot.tables.moves import Stale, may_claim
from bot.tables.pictures.table import TablePicture, TableScene
from bot.tables.practice import last_choice
from bot.tables.screens import hand_summary, sides, status
from bot.tables.screens.closing import other_next_games, series_line, with_afterwords
from bot.tables.screens.controls import Controls, offered_cards
from bot.tables.screens.lessons import lesson, level_menu, practice_buttons
from bot.tables.screens.lobby import seat_page
from bot.tables.screens.pages import PublicTable, public_page
from bot.tables.screens.prompts import ahead_line, prompt
from bot.tables.screens.seat_names import seat_names
from bot.tables.screens.table_in_words import in_full
from bot.tables.taught_moves import lesson_for
from euchre.cards import Card
from euchre.scoring import lone_march_points
from euchre.views import Phase, SeatView

_ROW = 4  # buttons, when one of them has words


class _Offers(NamedTuple):
    """What a player may do besides moving on their turn. A `PublicTable` does not say."""

    ahead: bool  # whether they may choose a card ahead, or have done so
    chosen: Card | None
    undo: int | None  # the decision that Undo goes back to

    def cards_ahead(self, view: SeatView) -> tuple[Card, ...]:
        """The card that is chosen, or else those that may be."""
        if self.chosen:
            return (self.chosen,)
        return offered_cards(on_its_turn(view)) if self.ahead else ()


def to_act(table: Table, user_id: int) -> bool:
    """Whether the table is waiting for this person."""
    sitter = table.on_turn if table.status is Status.PLAYING else None
    return sitter is not None and sitter.user_id == user_id


def hand_page(table: Table, public: PublicTable, user_id: int, faces: Faces, look: Look) -> Screen:
    """A player's hand on that page of the table."""
    sitter = table.sitter(user_id)
    if sitter is None or not sitter.seated:
        return Screen(text=f"You are no longer playing in game {table.id}.")
    if not table.game.hands:
        return seat_page(public, sitter)
    view = table.game.as_of(public.page).seat_view(sitter.seat)
    choice = table.chosen(sitter.seat) if public.latest else None
    ahead = choice is not None or (public.latest and may_choose(table, user_id))
    before = last_choice(table, sitter.seat) if public.latest else None
    offers = _Offers(ahead, choice and choice.card, before.decision if before else None)
    hand = _hand(public, sitter, view, faces, look, offers)
    return with_afterwords(hand, public, faces, sitter.seat)


def hand_elsewhere(table_id: int, channel_id: int | None) -> Screen:
    """What a DM shows while its owner plays in a channel or, with none named, the reverse."""
    where = f"<#{channel_id}>, where only you see it" if channel_id else "our DM"
    button = Button("Play here instead", button_id("hand", table_id, 0))
    return Screen(text=f"Your hand is in {where}.", rows=((button,),))


def menu_page(
    hand: Screen, table: Table, user_id: int, decision: int, menu: str, faces: Faces
) -> Screen:
    """The hand, asking for the second tap of a choice that takes two."""
    turn = table.game.turn
    if turn is None or decision != table.decision or not to_act(table, user_id):
        raise Stale
    public, view = public_page(table), table.game.seat_view(turn)
    if not (rows := _controls(public, view, faces).menu(menu)):
        raise Stale
    lines = [_menu_question(menu, view), *hand_summary.position(public, view, faces)]
    return replace(hand, text="\n".join(lines), rows=rows)


def _menu_question(menu: str, view: SeatView) -> str:
    if menu == "under":
        return "**Which three cards go under?** You take three buried cards in their place."
    if view.hand.phase is Phase.DEFEND:
        return "**Defend without your partner?** A euchre is then worth 4 points."
    partner, points = sides.partner_word(view.variant), lone_march_points(view.variant)
    return f"**Play this hand without your {partner}?** It is worth up to {points} points."


def _hand(
    table: PublicTable, sitter: Sitter, view: SeatView, faces: Faces, look: Look, offers: _Offers
) -> Screen:
    acting = table.turn == view.seat and sitter.presence is Presence.HERE
    lines = [
        *prompt(table, sitter, view, faces),
        *([ahead_line(offers.chosen, faces)] if offers.ahead else []),
        *lesson(table, view, faces),
        *hand_summary.position(table, view, faces),
        *filter(None, [series_line(table) if table.status is Status.FINISHED else ""]),
    ]
    picture = None
    if look is Look.PICTURE:
        ahead = offers.cards_ahead(view)
        picture = TablePicture(TableScene(table.pictured(view), seat_names(table), ahead))
    rows = _rows(table, sitter, view, faces, offers, acting=acting)
    screen = Screen(text="\n".join(lines), rows=rows, picture=picture)
    return in_full(screen, table, view, faces, acting=acting) if look is Look.FULL_TEXT else screen


def _rows(
    table: PublicTable,
    sitter: Sitter,
    view: SeatView,
    faces: Faces,
    offers: _Offers,
    *,
    acting: bool,
) -> tuple[tuple[Button | Menu, ...], ...]:
    controls = _controls(table, view, faces)
    rows: list[tuple[Button | Menu, ...]] = [
        *(controls.ahead(offers.chosen) if offers.ahead else controls.main(enabled=acting))
    ]
    others = (
        *(controls.menu_buttons() if acting else ()),
        *([controls.take_back()] if offers.chosen else []),
        *_other_buttons(table, sitter, view, acting=acting),
    )
    if view.hand.tricks and faces.emojis and others == (_hint(table),):
        rows[-1] += others  # once a card has gone, Hint fits beside the rest
    else:
        rows.append(others)
    if offers.undo is not None:
        undo = Button("Undo", button_id("undo-move", table.id, offers.undo))
        rows.append((*rows.pop(), undo) if len(rows[-1]) < _ROW else (undo,))
    next_games = other_next_games(table) if _offers_next_game(table) else ()
    return (*rows, *(row for row in (level_menu(table, view), next_games) if row))


def _offers_next_game(table: PublicTable) -> bool:
    """Whether the hand does. In a chat the same buttons are on the board, just below it."""
    return not (table.live or table.in_chat)


def _hint(table: PublicTable) -> Button:
    return Button("Hint", button_id("hint", table.id), emoji="💡")


def _controls(table: PublicTable, view: SeatView, faces: Faces) -> Controls:
    taught = lesson_for(view) if table.kind is Kind.GUIDED else None
    dealer = seat_names(table)[view.hand.dealer]
    return Controls(view, table.id, table.decision, dealer, faces, taught=taught and taught.move)


def _other_buttons(
    table: PublicTable, sitter: Sitter, view: SeatView, *, acting: bool
) -> list[Button]:
    buttons = [*practice_buttons(table, view)] if table.live else []
    if _offers_next_game(table):
        buttons += status.after_game_buttons(table)
    if acting and may_claim(view):
        claim = button_id("claim", table.id, table.decision)
        buttons.append(Button("The rest are mine", claim, Style.GOOD))
    elif acting and len(view.legal) > 1 and table.hints:
        buttons.append(_hint(table))
    if table.live and sitter.presence is Presence.AWAY:
        buttons.append(Button("I'm back", button_id("hand", table.id, table.decision), Style.GOOD))
    if view.hand.result:
        buttons.append(Button("Review", button_id("review", table.id, table.page)))
    return [*buttons, *status.table_buttons(table)]
