"""What is stored about a person, and the two taps that erase it."""

from collections.abc import Sequence

from bot.core.screens.screen import Button, Screen, Style, button_id

KEPT_DAYS = 30  # after the bot is removed from a server
CHAT_KEPT_DAYS = 365  # after it was last used in a chat that it is not in


def privacy_page(facts: Sequence[str]) -> Screen:
    held = "\n".join(f"- {fact}" for fact in facts) or "Nothing."
    return Screen(
        title="What I store about you",
        body=(
            f"{held}\n\nI keep no messages and read no channel. A server's games and league are "
            f"deleted {KEPT_DAYS} days after I am removed from it. Where I am not a member, "
            f"they are deleted {CHAT_KEPT_DAYS} days after I was last used there."
        ),
        rows=((Button("Erase my data…", button_id("erase", "ask")),),) if facts else (),
    )


def erase_question() -> Screen:
    keep = Button("Keep it", button_id("erase", "keep"))
    return Screen(
        title="Erase your data?",
        body=(
            "Your name and id are taken off every game and league, in every server and chat, and "
            "your practice games, daily deals, drills and points lost are deleted. Other players "
            "keep their results. Messages already posted in Discord stay. "
            "**This cannot be undone.**"
        ),
        rows=((keep, Button("Erase for good", button_id("erase", "confirm"), Style.RISKY)),),
    )
