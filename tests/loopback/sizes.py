"""The documented limits on the size of messages and commands."""

from tests.loopback.contents import BUTTON, ROW, embed_texts, flattened
from tests.loopback.errors import ApiError, require
from tests.loopback.posts import COMPONENTS_V2, LOADING

FILE_BYTES = 10 * 2**20
REQUEST_BYTES = 25 * 2**20
EMBED_TEXTS = {
    "title": 256,
    "description": 4096,
    "author": 256,
    "field name": 256,
    "field value": 1024,
    "footer": 2048,
}


def at_most(limit, items, field, what="It"):
    """Refuse a text or a list that is too long."""
    require(len(items) <= limit, field, f"{what} must be {limit} or fewer in length.")


def check_message(message):
    """Refuse what Discord would not post."""
    at_most(2000, message.content, "content")
    _check_embeds(message.embeds)
    _check_components(message)
    at_most(10, message.attachments, "attachments")
    for index, attachment in enumerate(message.attachments):
        at_most(1024, attachment.description or "", f"attachments.{index}.description")
        if len(attachment.data) > FILE_BYTES:
            raise ApiError(40005)
    shown = message.content.strip() or message.embeds or message.components or message.attachments
    if not shown and not message.flags & LOADING:
        raise ApiError(50006)


def _check_embeds(embeds):
    at_most(10, embeds, "embeds")
    total = 0
    for index, embed in enumerate(embeds):
        at_most(25, embed.get("fields", ()), f"embeds.{index}.fields")
        for place, text in embed_texts(embed):
            at_most(EMBED_TEXTS[place], text, f"embeds.{index}", f"Its {place}")
            total += len(text)
    require(total <= 6000, "embeds", "They must total 6000 characters or fewer.")


def _check_components(message):
    def check(condition, reason):
        require(condition, "components", reason)

    components = list(flattened(message.components))
    if message.flags & COMPONENTS_V2:
        check(not (message.content or message.embeds), "V2 allows no content or embeds.")
        at_most(40, components, "components")
        text = "".join(each.get("content", "") for each in components)
        at_most(4000, text, "components", "Their text")
    else:
        at_most(5, message.components, "components")
    ids = [each["custom_id"] for each in components if "custom_id" in each]
    check(len(set(ids)) == len(ids), "A custom id is repeated.")
    check(all(1 <= len(each) <= 100 for each in ids), "A custom id has 1 to 100 characters.")
    for component in components:
        if component["type"] == ROW:
            check(1 <= len(component["components"]) <= 5, "A row holds 1 to 5 components.")
        elif component["type"] == BUTTON:
            check(component.get("label") or component.get("emoji"), "A button is blank.")
            at_most(80, component.get("label") or "", "components", "A label")
        at_most(25, component.get("options", ()), "components", "A list of options")


def check_choices(choices):
    """Refuse what a command's option or an autocomplete cannot offer."""
    at_most(25, choices, "choices")
    for choice in choices:
        require(1 <= len(choice["name"]) <= 100, "choices", "A name has 1 to 100 characters.")
        at_most(100, str(choice["value"]), "choices", "A value")


def check_commands(commands):
    """Refuse what Discord would not sync."""
    at_most(100, commands, "", "The list of commands")
    for command in commands:
        at_most(8000, _checked_text(command), "", f"/{command['name']}")


def _checked_text(node):
    name, options, choices = node["name"], node.get("options", ()), node.get("choices", ())
    at_most(32, name, "name", name)
    at_most(100, node.get("description", ""), "description", f"That of {name}")
    at_most(25, options, "options", f"Those of {name}")
    check_choices(choices)
    texts = [name, node.get("description", ""), *map(_checked_text, options)]
    return "".join(texts + [f"{choice['name']}{choice['value']}" for choice in choices])
