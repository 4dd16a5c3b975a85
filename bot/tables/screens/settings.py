"""A server's settings."""

from bot.core.model import ServerSettings
from bot.core.screens.screen import Button, Screen, Style, button_id
from bot.tables.screens.rules_form import presets_menu
from bot.tables.terms import SERVER_PRESETS, SERVER_TERMS, Setup


def settings_page(settings: ServerSettings, setup: Setup, *, organiser: bool) -> Screen:
    """An organiser also gets the means to change them."""
    role = f" or <@&{settings.organiser_role_id}>" if settings.organiser_role_id else ""
    channel, players = settings.standings_channel_id, settings.players_role_id
    rules = [f"**{each}**" for each in setup.rules.differences()]
    lines = [
        *(rules or ["House rules: standard, first to 10"]),
        *(term.describe(setup.value(term.name)) for term in SERVER_TERMS),
        f"Players' role: {f'<@&{players}>' if players else 'none'}",
        f"Organisers: Manage Server{role}",
        f"Time zone: `{settings.time_zone}`" if settings.time_zone else "Time zone: not set",
        f"Standings channel: {f'<#{channel}>' if channel else 'none'}",
    ]
    presets = presets_menu(SERVER_PRESETS, button_id("server-preset"))
    form = Button("Rules and clock…", button_id("server-form"), Style.PRIMARY)
    remove = (Button("Remove the standings message", button_id("nostandings")),) if channel else ()
    return Screen(
        title="This server's settings",
        body="\n".join(lines),
        footer="A channel's next table keeps the house rules of its last, until you change these.",
        rows=((presets,), (form,), remove) if organiser else (),
    )
