"""The private menus with which a lobby is arranged: seats, terms and invitations."""

from bot.core.screens.names import plain
from bot.core.screens.screen import Button, Menu, MenuOption, Screen, Style, button_id
from bot.tables.arranging import lineup
from bot.tables.screens.lobby import lineup_lines, seats_button, terms_in_words
from bot.tables.screens.pages import PublicTable
from bot.tables.screens.rules_form import presets_menu
from bot.tables.seating import free_seats
from euchre.house_rules import PRESETS

LEVELS = {
    "simple": "Plays by a few fixed rules. Good to learn against",
    "club": "Plays like a sound club player",
    "expert": "Looks ahead, and is hard to beat",
}


def terms_menu(table: PublicTable) -> Screen:
    """The menu of rules, for whoever opened the table or an organiser."""
    presets = presets_menu(PRESETS, button_id("preset", table.id))
    form = Button("Players, rules and clock…", button_id("rules-form", table.id), Style.PRIMARY)
    return Screen(
        text="\n".join(["**This table's rules**", *terms_in_words(table)]),
        rows=((presets,), (form, seats_button(table))),
    )


def seats_menu(table: PublicTable, user_id: int, *, host: bool) -> Screen:
    """The menu of seats. `host` is whether the reader opened the table, or is an organiser."""
    people, me = lineup(table), table.sitter(user_id)
    places, partners = table.variant.seat_names, me and table.variant.has_partners
    others = tuple(
        MenuOption(plain(person.name), str(person.id), places[seat])
        for seat, person in people.items()
        if person.id != user_id
    )
    seats = tuple(
        MenuOption(places[seat], str(seat), plain(people[seat].name) if seat in people else "Free")
        for seat in table.variant.seats
        if me and seat != me.seat
    )
    levels = tuple(
        MenuOption(f"{level.title()} computers", level, about, level == table.level)
        for level, about in LEVELS.items()
    )
    menus = (
        Menu("Choose your partner", button_id("partner", table.id), others if partners else ()),
        Menu("Swap seats with…", button_id("swap", table.id), seats),
        Menu("The computers' level", button_id("level", table.id), levels),
        Menu("Free someone's seat", button_id("free", table.id), others if host else ()),
    )
    buttons = [Button("Shuffle seats", button_id("shuffle", table.id), emoji="🔀")]
    if host:
        label = (
            "Keep the computers all game" if table.open_seats else "Let people replace computers"
        )
        buttons.append(Button(label, button_id("open-seats", table.id, int(not table.open_seats))))
    may = "may" if table.open_seats else "may not"
    later = f"-# Once the game is on, others {may} take a computer's seat."
    return Screen(
        text="\n".join(["**Who sits where**", *lineup_lines(table), later]),
        rows=(*((menu,) for menu in menus if menu.options), tuple(buttons)),
    )


def invite_menu(table: PublicTable, *, players_role: bool) -> Screen:
    """The menu of invitations. `players_role` is whether the server has a role to call."""
    menu = Menu("Choose who to invite", button_id("ask", table.id), most=len(free_seats(table)))
    call = (Button("Call for players", button_id("call", table.id)),) if players_role else ()
    return Screen(text="I will mention them here, and hold a seat for each.", rows=((menu,), call))
