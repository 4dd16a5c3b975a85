"""Routes for logging in, and for the application's commands and emojis."""

import base64
import re

from tests.loopback.contents import without_nulls
from tests.loopback.errors import FormError, require
from tests.loopback.routes import Routes
from tests.loopback.sizes import at_most, check_commands
from tests.loopback.world import User

routes = Routes()


@routes.on("GET", "/users/@me")
def log_in(discord, call):
    return discord.bot.payload() | {"mfa_enabled": False, "locale": "en-US"}


@routes.on("GET", "/applications/@me")
@routes.on("GET", "/oauth2/applications/@me")
def describe_application(discord, call):
    return {
        "id": str(discord.bot.id),
        "name": discord.bot.name,
        "description": "",
        "icon": None,
        "bot_public": discord.public,
        "integration_types_config": discord.installs,
        "bot_require_code_grant": False,
        "type": None,
        "verify_key": "",
        "flags": 0,
        "approximate_guild_count": len(discord.bot.guilds),
        "approximate_user_install_count": 0,
        "approximate_user_authorization_count": 0,
        "flags_new": "0",
        "redirect_uris": [],
        "interactions_endpoint_url": None,
        "role_connections_verification_url": None,
        "explicit_content_filter": 0,
        "eligible_oauth2_scopes": [],
        **_ownership(discord),
    }


@routes.on("PATCH", "/applications/@me")
def edit_application(discord, call):
    require(
        discord.public, "integration_types_config", "A private application has no default link."
    )
    discord.installs = {}
    for kind, install in call.body["integration_types_config"].items():
        link = install["oauth2_install_params"]
        link = link | {"permissions": str(link.get("permissions") or 0)}
        discord.installs[kind] = {"oauth2_install_params": link}
    return describe_application(discord, call)


def _ownership(discord):
    if discord.team is None:
        return {"owner": discord.owner.payload(), "team": None}
    # The `owner` of a team's application stands for the team, and is nobody who can be DMed.
    team = User(discord.bot.id - 1, "Team")
    accepted = {"team_id": str(team.id), "membership_state": 2, "role": "admin"}
    members = [
        accepted | {"user": each.payload(), "permissions": ["*"]}
        for each in (*discord.team, discord.owner)
    ]
    about = {"id": str(team.id), "name": team.name, "icon": None, "members": members}
    return {"owner": team.payload(), "team": about | {"owner_user_id": str(discord.owner.id)}}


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
        supported = all(str(k) in discord.installs for k in command.get("integration_types") or ())
        require(supported, "integration_types", "The application cannot be installed so.")
        identity = known[name]["id"] if name in known else str(discord.snowflake())
        needs = command.get("default_member_permissions")
        discord.commands[name] = (
            {"type": 1, "description": ""}
            | without_nulls(command)
            | {
                "id": identity,
                "application_id": application,
                "version": str(discord.snowflake()),
                "default_member_permissions": None if needs is None else str(needs),
            }
        )
    return list_commands(discord, call, application)


@routes.on("GET", "/applications/{application}/emojis")
def list_emojis(discord, call, application):
    return {"items": list(discord.emojis.values())}


@routes.on("POST", "/applications/{application}/emojis", "emojis", status=201)
def create_emoji(discord, call, application):
    name = call.body["name"]
    require(re.fullmatch(r"\w{2,32}", name, re.ASCII), "name", "Must be 2 to 32 letters.")
    if name in discord.emojis:  # as when an upload whose reply was lost is repeated
        raise FormError("name", "An emoji has that name already.")
    at_most(256 * 1024, base64.b64decode(call.body["image"].partition(",")[2]), "image")
    at_most(2000, [*discord.emojis, name], "", "The list of emojis")
    plain = {"roles": [], "require_colons": True, "managed": False, "animated": False}
    discord.emojis[name] = plain | {"id": str(discord.snowflake()), "name": name, "available": True}
    return discord.emojis[name]
