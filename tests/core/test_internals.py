"""discord.py's private and undocumented names still exist, and only `bot/core/api` uses them."""

import ast
import re
from collections import namedtuple
from functools import cache
from importlib import import_module
from inspect import getsource
from pathlib import Path

import discord
import pytest

from tests.support.shared import ROOT

API = ROOT / "bot" / "core" / "api"
LIBRARY = Path(discord.__file__).parent
PUBLIC_MODULES = {"abc", "app_commands", "ext", "ui", "utils"}
INNER_MODULES = {path.stem for path in LIBRARY.iterdir()} - PUBLIC_MODULES

# What `bot/core/api` reads, calls or replaces, by the module or class that has it.
INTERNALS = {
    "discord:AutoShardedClient": "_get_websocket",
    "discord:Client": "_connection http",
    "discord:File": "to_dict",
    "discord:HTTPException": "_errors",
    "discord:Interaction": "_integration_owners",
    "discord:Member": "_roles",
    "discord:VoiceClient": "warn_dave warn_nacl",
    "discord:Webhook": "session",
    "discord.app_commands:Command": "to_dict",
    "discord.app_commands:CommandTree": "client",
    "discord.app_commands:Group": "to_dict",
    "discord.gateway": "DiscordWebSocket",
    "discord.gateway:DiscordWebSocket": "DEFAULT_GATEWAY _keep_alive send_heartbeat",
    "discord.gateway:KeepAliveHandler": "_last_recv beat",
    "discord.http": "HTTPClient MultipartParameters Ratelimit Route json_or_text",
    "discord.http:HTTPClient": (
        "_buckets _try_clear_expired_ratelimits get_ratelimit http_trace request delete_message"
        " edit_channel edit_message get_guilds join_thread send_message start_private_message"
        " start_thread_without_message"
    ),
    "discord.http:MultipartParameters": "files multipart payload",
    "discord.http:Ratelimit": (
        "__aexit__ _last_request _loop acquire expires is_expired outgoing remaining reset"
    ),
    "discord.http:Route": "BASE method url webhook_id webhook_token",
    "discord.state:ConnectionState": (
        "parsers self_id parse_message_create parse_message_delete parse_message_delete_bulk"
        " parse_message_update"
    ),
    "discord.utils": "DISCORD_EPOCH",
    "discord.utils:SnowflakeList": "has",
    "discord.webhook.async_": "AsyncWebhookAdapter async_context",
    "discord.webhook.async_:AsyncWebhookAdapter": "request",
}
LISTED = {name for names in INTERNALS.values() for name in names.split()}
# The undocumented ones that a public object leads to, and that nothing of ours is also called.
UNDOCUMENTED = {"DISCORD_EPOCH", "http", "session", "to_dict", "warn_dave", "warn_nacl", "ws"}


@cache
def private_names():
    """Every attribute of discord.py's that begins with an underscore."""
    sources = (path.read_text("utf-8") for path in LIBRARY.rglob("*.py"))
    found = {name for source in sources for name in re.findall(r"\.(_[a-z]\w*)", source)}
    return found - set(dir(namedtuple("Any", "")))


def internals_in(source):
    """The names of discord.py's internals that some source code uses."""
    inner, names = INNER_MODULES, private_names() | UNDOCUMENTED
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ImportFrom(module=str(module)) if module.split(".")[0] == "discord":
                is_inner = module.removeprefix("discord.").split(".")[0] in inner
                imported = (alias.name for alias in node.names)
                yield from (name for name in imported if is_inner or name in names | inner)
            case ast.Import():
                paths = (alias.name.split(".") for alias in node.names)
                yield from (p[1] for p in paths if p[0] == "discord" and set(p[1:2]) & inner)
            case ast.Attribute(value=ast.Name(id="discord"), attr=name) if name in inner:
                yield name
            case ast.Attribute(value=ast.Name(id="self" | "cls"), attr=name) if name[0] == "_":
                pass  # a class's own
            case ast.Attribute(attr=name) if name in names:
                yield name
            case ast.Call(func=ast.Name(id="getattr"), args=[_, ast.Constant(value=name), *_]):
                yield from {name} & names


def defined_by(owner):
    """A class's names come from its source, since the bot itself assigns some of them."""
    module, _, name = owner.partition(":")
    if not name:
        return set(vars(import_module(module)))
    source = getsource(getattr(import_module(module), name))
    definition = r"def (\w+)\(|self\.(\w+)(?::.*)? = |^    (\w+)(?::| +=)"
    return {"".join(match) for match in re.findall(definition, source, re.MULTILINE)}


def uses(*folders):
    paths = (path for folder in folders for path in folder.rglob("*.py"))
    return {(path, name) for path in paths for name in internals_in(path.read_text("utf-8"))}


@pytest.mark.parametrize("owner", INTERNALS)
def test_discord_py_still_has_each_internal(owner):
    assert set(INTERNALS[owner].split()) - defined_by(owner) == set()


def test_each_internal_that_is_used_is_listed():
    used = {name for _, name in uses(API)}
    assert "_buckets" in used
    assert used - LISTED == set()


def test_no_other_folder_uses_an_internal():
    found = uses(ROOT / "bot", ROOT / "cogs")
    assert {(path, name) for path, name in found if not path.is_relative_to(API)} == set()


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("member._roles.has(1)", "_roles"),
        ("self._client.http.request(route)", "http"),
        ("getattr(error, '_errors', None)", "_errors"),
        ("from discord.http import Route", "Route"),
        ("from discord.utils import DISCORD_EPOCH, utcnow", "DISCORD_EPOCH"),
        ("from discord import gateway", "gateway"),
        ("import discord.state", "state"),
        ("discord.gateway.DiscordWebSocket", "gateway"),
    ],
)
def test_each_way_of_reaching_an_internal_is_noticed(source, name):
    assert list(internals_in(source)) == [name]
