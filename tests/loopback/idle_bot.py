"""A discord.py bot that does nothing: the least that answering a tap can cost."""

import os

import discord
import yarl
from discord.ext import commands
from discord.gateway import DiscordWebSocket


class Tap(discord.ui.DynamicItem[discord.ui.Button], template="tap"):
    def __init__(self):
        super().__init__(discord.ui.Button(label="Tap", custom_id="tap"))

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls()

    async def callback(self, interaction):
        await interaction.response.edit_message(content="Tapped", view=one_button())


def one_button():
    return discord.ui.View(timeout=None).add_item(Tap())


@discord.app_commands.command(description="Post a button")
async def button(interaction: discord.Interaction):
    await interaction.response.send_message("Ready", view=one_button())


class IdleBot(commands.AutoShardedBot):
    def __init__(self):
        intents = discord.Intents(guilds=True, dm_messages=True)
        super().__init__(commands.when_mentioned, intents=intents)

    async def setup_hook(self):
        self.add_dynamic_items(Tap)
        self.tree.add_command(button)
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Skip the five seconds between shards."""


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    IdleBot().run(os.environ["DISCORD_TOKEN"])
