"""How a REST route is declared, and what its handler is given."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from tests.loopback.errors import ApiError


class Call(NamedTuple):
    body: dict | list
    files: dict  # form field name -> (file name, bytes)
    query: dict


class Route(NamedTuple):
    method: str
    template: str
    pattern: re.Pattern
    handler: Callable
    rate: str | None  # the field of `Limits` that applies
    status: int  # of a reply with a body

    @property
    def counted(self):
        """Whether it needs the bot's token, and so counts against the global limit."""
        return not self.template.startswith(("/interactions", "/webhooks"))


class Routes(list):
    """A module's routes. A handler takes the server, the `Call` and the parts of the path."""

    def on(self, method, template, rate="other", *, status=200):
        def declare(handler):
            pattern = re.compile(re.sub(r"{\w+}", "([^/]+)", template))
            self.append(Route(method, template, pattern, handler, rate, status))
            return handler

        return declare


async def read_call(request):
    """Read a JSON or multipart request whole."""
    files = {}
    if request.content_type.startswith("multipart/"):
        async for part in await request.multipart():
            files[part.name] = part.filename, bytes(await part.read())
        _, text = files.pop("payload_json", (None, ""))
    else:
        text = await request.read()
    return Call(json.loads(text or "{}"), files, request.query)


def found(things, key, code):
    """The thing with this id, or Discord's error for an unknown one."""
    if (thing := things.get(int(key))) is None:
        raise ApiError(code)
    return thing
