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


def boxes(shown):
    """By key, each of the form's inputs."""
    title_of(shown)
    return {item["component"]["custom_id"]: item["component"] for item in shown.modal["components"]}


def ticking(shown, *names):
    """The values for a form's menus that pick the options whose labels begin with these names."""
    return {
        key: [o["value"] for o in box["options"] if o["label"].partition(" · ")[0] in names]
        for key, box in boxes(shown).items()
        if "options" in box
    }


async def send(member, shown, **values):
    """Text as it is typed, a member as they are picked, and choices as a list.

    A box that is not given keeps the text that it starts with.
    """
    values = {key: box["value"] for key, box in boxes(shown).items() if "value" in box} | values
    picked = {key: v if isinstance(v, str | list) else [v] for key, v in values.items()}
    return await member.submit_modal(shown, picked)
