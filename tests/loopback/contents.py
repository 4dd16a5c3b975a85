"""The parts of a message: components, embeds and attachments."""

from dataclasses import dataclass, field

ROW, BUTTON, STRING_SELECT = 1, 2, 3


@dataclass(frozen=True)
class Attachment:
    id: int
    filename: str
    description: str | None
    data: bytes = field(repr=False)
    url: str = field(repr=False)

    def payload(self):
        payload = {"id": str(self.id), "filename": self.filename, "size": len(self.data)}
        links = {"url": self.url, "proxy_url": self.url}
        return without_nulls(payload | links | {"description": self.description})


def flattened(components):
    """Every component, however deeply nested."""
    for component in components:
        yield component
        yield from flattened(component.get("components", ()))
        if "accessory" in component:
            yield component["accessory"]


def embed_texts(embed):
    """Each text of an embed, with the name of its place."""
    yield "title", embed.get("title", "")
    yield "description", embed.get("description", "")
    yield "author", embed.get("author", {}).get("name", "")
    for each in embed.get("fields", ()):
        yield "field name", each["name"]
        yield "field value", each["value"]
    yield "footer", embed.get("footer", {}).get("text", "")


def embed_links(embeds):
    """The addresses of the pictures that embeds show."""
    places = ("image", "thumbnail")
    return [embed[place].get("url") for embed in embeds for place in places if place in embed]


def without_nulls(value):
    """A copy without the fields that are null, which Discord leaves out of what it keeps."""
    if isinstance(value, dict):
        return {key: without_nulls(each) for key, each in value.items() if each is not None}
    return [without_nulls(each) for each in value] if isinstance(value, list) else value


def kept_embeds(sent):
    """Embeds with the defaults that Discord fills in."""
    embeds = [{"type": "rich"} | each for each in without_nulls(sent)]
    for embed in embeds:
        for each in embed.get("fields", ()):
            each.setdefault("inline", False)
    return embeds


def kept_components(sent):
    """Components with the numbers and the defaults that Discord fills in."""
    components = without_nulls(sent)
    for number, component in enumerate(flattened(components), 1):
        component.setdefault("id", number)
        if component["type"] == STRING_SELECT:
            component.update({"min_values": 1, "max_values": 1} | component)
        for each in component, *component.get("options", ()):
            if "id" in each.get("emoji", ()):
                each["emoji"]["id"] = str(each["emoji"]["id"])
    return components
