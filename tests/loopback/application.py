"""Routes for logging in, and for the application's commands and emojis."""

import base64
import re

from tests.loopback.errors import require
from tests.loopback.routes import Routes
from tests.loopback.sizes import at_most, check_commands
from tests.loopback.world import EVERYONE

routes = Routes()


@routes.on("GET", "/users/@me")
def log_in(discord, call):
    return discord.bot.payload()


@routes.on("GET", "/users/@me/guilds")
def list_guilds(discord, call):
    return [
        {"id": str(guild.id), "name": guild.name, "permissions": str(EVERYONE.value)}
        for guild in discord.bot.guilds
    ]


@routes.on("GET", "/applications/@me")
@routes.on("GET", "/oauth2/applications/@me")
def describe_application(discord, call):
    return {
        "id": str(discord.bot.id),
        "name": discord.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": discord.bot.payload(),
        "verify_key": "",
        "flags": 0,
        "approximate_guild_count": len(discord.bot.guilds),
    }


@routes.on("GET", "/gateway/bot")
def locate_gateway(discord, call):
    remaining = 1000 - discord.gateway.identifies
    starts = {"total": 1000, "remaining": remaining, "reset_after": 0, "max_concurrency": 1}
    return {"url": discord.gateway_url, "shards": discord.shards, "session_start_limit": starts}


@routes.on("GET", "/applications/{application}/commands")
def list_commands(discord, call, application):
    return list(discord.commands.values())


@routes.on("PUT", "/applications/{application}/commands")
def sync_commands(discord, call, application):
    check_commands(call.body)
    known, discord.commands = discord.commands, {}
    for command in call.body:
        name = command["name"]
        identity = known[name]["id"] if name in known else str(discord.snowflake())
        discord.commands[name] = command | {"id": identity, "application_id": application}
    return list_commands(discord, call, application)


@routes.on("GET", "/applications/{application}/emojis")
def list_emojis(discord, call, application):
    return {"items": list(discord.emojis.values())}


@routes.on("POST", "/applications/{application}/emojis")
def create_emoji(discord, call, application):
    name = call.body["name"]
    require(re.fullmatch(r"\w{2,32}", name, re.ASCII), "an emoji's name has 2 to 32 letters")
    require(name not in discord.emojis, "that emoji's name is taken")
    at_most(256 * 1024, base64.b64decode(call.body["image"].partition(",")[2]), "image")
    at_most(2000, [*discord.emojis, name], "emojis")
    discord.emojis[name] = {"id": str(discord.snowflake()), "name": name, "available": True}
    return discord.emojis[name]
