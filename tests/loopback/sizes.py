"""The documented limits on the size of messages and commands."""

from tests.loopback.errors import ApiError, require
from tests.loopback.world import BUTTON, COMPONENTS_V2, LOADING, embed_texts, flattened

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


def at_most(limit, items, what):
    """Refuse a text or a list that is too long."""
    require(len(items) <= limit, f"{what} must be {limit} or fewer in length")


def check_message(message):
    """Refuse what Discord would not post."""
    at_most(2000, message.content, "content")
    _check_embeds(message.embeds)
    _check_components(message)
    at_most(10, message.attachments, "attachments")
    for attachment in message.attachments:
        at_most(1024, attachment.get("description") or "", "alt text")
        if attachment["size"] > FILE_BYTES:
            raise ApiError(40005)
    shown = message.content.strip() or message.embeds or message.components or message.attachments
    if not shown and not message.flags & LOADING:
        raise ApiError(50006)


def _check_embeds(embeds):
    at_most(10, embeds, "embeds")
    total = 0
    for embed in embeds:
        at_most(25, embed.get("fields", ()), "fields")
        for place, text in embed_texts(embed):
            at_most(EMBED_TEXTS[place], text, place)
            total += len(text)
    require(total <= 6000, "embeds must total 6000 characters or fewer")


def _check_components(message):
    components = list(flattened(message.components))
    if message.flags & COMPONENTS_V2:
        require(not (message.content or message.embeds), "V2 allows no content or embeds")
        at_most(40, components, "components")
        at_most(4000, "".join(each.get("content", "") for each in components), "text")
    else:
        at_most(5, message.components, "rows")
    ids = [each["custom_id"] for each in components if "custom_id" in each]
    require(len(set(ids)) == len(ids), "a custom id is repeated")
    require(all(1 <= len(each) <= 100 for each in ids), "a custom id has 1 to 100 characters")
    for component in components:
        if component["type"] == 1:
            require(1 <= len(component["components"]) <= 5, "a row holds 1 to 5 components")
        elif component["type"] == BUTTON:
            require(component.get("label") or component.get("emoji"), "a button needs a label")
            at_most(80, component.get("label") or "", "label")
        at_most(25, component.get("options", ()), "options")


def check_choices(choices):
    """Refuse what a command's option or an autocomplete cannot offer."""
    at_most(25, choices, "choices")
    for choice in choices:
        require(1 <= len(choice["name"]) <= 100, "a choice's name has 1 to 100 characters")
        at_most(100, str(choice["value"]), "a choice's value")


def check_commands(commands):
    """Refuse what Discord would not sync."""
    at_most(100, commands, "commands")
    for command in commands:
        at_most(8000, _checked_text(command), f"/{command['name']}")


def _checked_text(node):
    name, options, choices = node["name"], node.get("options", ()), node.get("choices", ())
    at_most(32, name, f"the name {name}")
    at_most(100, node.get("description", ""), f"the description of {name}")
    at_most(25, options, f"the options of {name}")
    check_choices(choices)
    texts = [name, node.get("description", ""), *map(_checked_text, options)]
    return "".join(texts + [f"{choice['name']}{choice['value']}" for choice in choices])
