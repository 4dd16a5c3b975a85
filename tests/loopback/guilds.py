"""Routes for the servers that the bot is in, and their members."""

from tests.loopback.errors import ApiError
from tests.loopback.routes import Routes, found
from tests.loopback.world import EVERYONE

routes = Routes()


@routes.on("GET", "/users/@me/guilds")
def list_guilds(discord, call):
    plain = {"icon": None, "banner": None, "owner": False, "features": []}
    return [
        plain | {"id": str(guild.id), "name": guild.name, "permissions": str(EVERYONE.value)}
        for guild in discord.bot.guilds
    ]


@routes.on("GET", "/guilds/{guild}")
def get_guild(discord, call, guild_id):
    """The bot asks only for one that the gateway has not given it."""
    found({each.id: each for each in discord.bot.guilds}, guild_id, 10004)
    raise NotImplementedError("the loopback Discord does not describe a server on another shard")


@routes.on("GET", "/guilds/{guild}/members/{user}")
def get_member(discord, call, guild_id, user_id):
    guild = found({each.id: each for each in discord.bot.guilds}, guild_id, 10004)
    user = found(discord.users, user_id, 10013)
    if guild not in user.guilds:
        raise ApiError(10007)
    return user.member_payload(guild)
