"""Teaching the commands and the game."""

from bot.core.screens.faces import Faces
from bot.core.screens.screen import Button, Field, Screen, button_id
from bot.tables.offered_rules import OFFERED_PRESETS, OFFERED_RULES
from bot.tables.screens import status
from bot.tables.screens.front_door import HOW_TO_PLAY, SOLO_BUTTONS
from bot.tables.terms import SERVER_TERMS, Terms
from euchre.cards import Suit, trumps_in_order
from euchre.house_rules import HouseRules
from storage.core.preferences import ServerSettings


def help_page(*, buttons: bool = False) -> Screen:
    """`buttons`: whether to offer practice and the rules, which would crowd a hand in the DM."""
    return Screen(
        text=(
            "**`/euchre` is the only command you need.** Use it in a channel to open a table and "
            "invite friends, then play by tapping a card. `/hand` finds your cards again.\n"
            "New to the game? It offers **Learn in three hands**."
        ),
        title="Commands, if you prefer them",
        rows=(SOLO_BUTTONS, (HOW_TO_PLAY,)) if buttons else (),
        fields=(
            Field(
                "Starting",
                "`/join` sit at this channel's table\n`/euchre with:` invite friends\n"
                "`/practice` play three computers",
            ),
            Field(
                "Playing",
                "Tap the buttons, or type in our DM: `Jh`, `left bower`, `pass`, `pick it up`, "
                "`spades alone`, `hand`, `hint`, `score`.\n"
                "Anywhere: `/hand` `/pass` `/order` `/call` `/discard` `/play` `/leave`\n"
                "`/play` also suggests any rare move, such as a cut or a redeal.",
            ),
            Field(
                "The table",
                "`/table new` other rules\n`/table start` fill up with computers\n"
                "`/table status` show the board again\n"
                "`/table pause` `/table resume` `/table end` `/table substitute`",
            ),
            Field(
                "Learning",
                "`/rules` the game in two minutes\n"
                "`/hint` the best move and why\n`/review` a finished hand laid open\n"
                "`/daily` the same four deals for everyone today",
            ),
            Field("The league", "`/standings` `/stats` `/history` `/report`"),
            Field(
                "For organisers",
                "`/settings` house rules · `/league` results · `/night` · `/tournament`",
            ),
            Field("You", "`/notify` when I nudge you · `/privacy` what I store · `/help` this"),
        ),
    )


def rules_page(rules: HouseRules, whose: str, faces: Faces) -> Screen:
    """The game in brief, with the house rules that are in force."""
    right, left, *rest = trumps_in_order(Suit.HEARTS)
    ending = (
        f"The game lasts {status.goal(rules)}, and can be tied."
        if rules.hands
        else f"The first side to {rules.points} wins."
    )
    all_pass = "the dealer must name one" if rules.stick_the_dealer else "the hand is thrown in"
    house = [
        f"**{rule.describe(value)}.** {rule.meaning}."
        for rule in OFFERED_RULES.values()
        if (value := getattr(rules, rule.name)) != rule.default
    ]
    return Screen(
        text=(
            "**Euchre:** with your partner, name a trump suit and win three tricks of five. Follow "
            "suit if you can. The jack of trump is highest, then the other jack of its colour."
        ),
        title="Euchre in two minutes",
        body=(
            "Two partnerships, sitting opposite, play with 24 cards: 9 to ace. Each player gets "
            f"five. One side names a trump suit and must then win three tricks of five. {ending}"
            "\n\n**Trump and the bowers**\n"
            "Trump beats every other suit. Its jack, the *right bower*, is highest. Next is the "
            "other jack of the same colour, the *left bower*, which counts as trump and not as "
            f"its own suit. With hearts as trump: {faces.cards((right, left, *rest))}"
            "\n\n**Bidding**\n"
            "One card is turned up. In turn, pass or *order it up*: its suit is trump, and the "
            "dealer takes it and discards. If all pass it is turned down, and each may *call* "
            f"another suit; if nobody else does, {all_pass}. Whoever makes trump may go *alone*, "
            "without their partner."
            "\n\n**Play**\n"
            "The player left of the dealer leads. Follow suit if you can; otherwise play anything. "
            "The highest trump takes the trick, or else the highest card of the suit led. "
            "Whoever takes it leads next."
            "\n\n**Scoring**\n"
            "Makers take 3 or 4 tricks: **1**. All 5, a *march*: **2**, or **4** alone. "
            "Fewer than 3 and they are *euchred*: **2** to the other side."
            "\n\n**Etiquette**\n"
            "No table talk. Until a hand is over, say nothing of your cards, by word, emoji or "
            "long pause, here or anywhere. That goes for a partner who sits out, and for watchers."
            f"\n\n**House rules {whose}**\n" + ("\n".join(house) or "Standard.")
        ),
    )


def settings_page(settings: ServerSettings, terms: Terms) -> Screen:
    role = f" or <@&{settings.organiser_role_id}>" if settings.organiser_role_id else ""
    rules = [
        f"**{rule.describe(value)}**" if value != rule.default else rule.describe(value)
        for rule in OFFERED_RULES.values()
        for value in [getattr(settings.rules, rule.name)]
    ]
    presets = [
        f"`{name}` {'; '.join(preset.differences()) or 'No changes'}"
        for name, preset in OFFERED_PRESETS.items()
    ]
    channel, players = settings.standings_channel_id, settings.players_role_id
    remove = Button("Remove the standings message", button_id("nostandings"))
    return Screen(
        title="This server's settings",
        body="\n".join(
            [
                *rules,
                *(term.describe(getattr(terms, term.name)) for term in SERVER_TERMS),
                f"Players' role: {f'<@&{players}>' if players else 'none'}",
                f"Organisers: Manage Server{role}",
                f"Time zone: `{settings.time_zone}`"
                if settings.time_zone
                else "Time zone: not set",
                f"Standings channel: {f'<#{channel}>' if channel else 'none'}",
            ]
        ),
        fields=(Field("Presets", "\n".join(presets)),),
        footer="Bold differs from standard. New tables use these; /table new overrides them.",
        rows=((remove,),) if channel else (),
    )
