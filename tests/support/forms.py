"""Filling in the forms that taps and commands bring up."""


def title_of(shown):
    assert shown.modal, shown.response and shown.response.message.content
    return shown.modal["title"]


def asked(shown):
    """The form's labels, in order."""
    return [item["label"] for item in shown.modal["components"]]


async def send_score(member, shown, first, second, **loners):
    """`loners` are by name."""
    title_of(shown)
    options = shown.modal["components"][2]["component"]["options"]
    wanted = tuple(f"{name}: {made} loner" for name, made in loners.items())
    chosen = [option["value"] for option in options if option["label"].startswith(wanted)]
    assert len(chosen) == len(loners)
    values = {"first": str(first), "second": str(second), "loners": chosen}
    return await member.submit_modal(shown, values)


def reply(result):
    """The message that an interaction was answered with, or that it rewrote."""
    return result.response.message


async def send(member, shown, **values):
    """Text as it is typed, a member as they are picked, and choices as a list."""
    title_of(shown)
    picked = {key: v if isinstance(v, str | list) else [v] for key, v in values.items()}
    return await member.submit_modal(shown, picked)
