"""A person at a Discord client, who can do only what the client would let them."""

from collections import defaultdict

from tests.loopback import messages
from tests.loopback.contents import BUTTON
from tests.loopback.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, SUBMISSION, Interaction
from tests.loopback.world import (
    EVERYONE,
    IN_BOT_DM,
    IN_SERVER,
    ON_PERSON,
    ON_SERVER,
    Channel,
    Permission,
    User,
)

SUBCOMMAND, GROUP, MEMBER, CHANNEL = 1, 2, 6, 7
OPTION_TYPES = {3: str, 4: int, 5: bool, MEMBER: User, CHANNEL: Channel, 10: float}


class Person(User):
    """A member of `guild`, if any. An organiser has Manage Server there."""

    def __init__(self, discord, name, guild=None, *, organiser=False, installed=False):
        super().__init__(discord.snowflake(), name, installed=installed)
        if guild:
            self.guilds[guild] = EVERYONE | Permission.MANAGE_SERVER if organiser else EVERYONE
        self._discord = discord
        discord.users[self.id] = self
        discord.dm_with(self)

    def leave(self, guild):
        """Leave a server. Without a privileged intent the bot is not told."""
        del self.guilds[guild]

    def say(self, channel, text):
        """Write a message, in their DM with the bot or in a server's channel."""
        self._check_present(channel)
        return messages.post(self._discord, channel, self, {"content": text}, {})

    def command(self, channel, name, /, **options):
        """Send a slash command, such as `command(channel, "table new", points=5)`."""
        return self._interact(COMMAND, channel, self._invocation(channel, name, options))

    def autocomplete(self, channel, name, /, **options):
        """Start typing a command. The last option given is the one being typed."""
        data = self._invocation(channel, name, options, typing=list(options)[-1])
        return self._interact(AUTOCOMPLETE, channel, data)

    def tap(self, message, custom_id, *, unchecked=False):
        """Tap a button. `unchecked` allows one that the message does not show, or no longer."""
        assert message.visible_to(self), f"{self.name} cannot see that message"
        assert unchecked or custom_id in message.buttons(), f"no button {custom_id} is enabled"
        data = {"component_type": BUTTON, "custom_id": custom_id}
        return self._interact(COMPONENT, message.channel, data, message)

    def submit(self, opening, /, **values):
        """Send in the form that answered `opening`: text, a member or a list for each input."""
        inputs = {each["component"]["custom_id"]: each for each in opening.form["components"]}
        values = {key: preset for key, each in inputs.items() if (preset := _preset(each))} | values
        needed = {key for key, each in inputs.items() if each["component"].get("required")}
        assert needed <= values.keys() <= inputs.keys(), f"the form has {list(inputs)}"
        data = {
            "custom_id": opening.form["custom_id"],
            "components": [_entered(inputs[key], value) for key, value in values.items()],
            **_resolved(opening.channel, values),
        }
        return self._interact(SUBMISSION, opening.channel, data, opening.source)

    def is_offered(self, channel, name):
        """Whether their command picker has this command there."""
        command, guild = self._discord.commands[name], channel.guild
        installs = {ON_PERSON} if self.installed else set()
        if not channel.without_bot or (guild and guild.has_commands):
            installs.add(ON_SERVER)
        in_context = channel.context in (command.get("contexts") or (IN_SERVER, IN_BOT_DM))
        return in_context and bool(installs & set(command.get("integration_types") or [ON_SERVER]))

    def _check_present(self, channel):
        in_chat = self in (channel.members or ())
        assert channel is self.dm or in_chat or channel.guild in self.guilds, (
            f"{self.name} is not there"
        )
        assert not self.timed_out(channel.guild), f"{self.name} is timed out"
        assert channel.id in self._discord.channels, "the channel has been deleted"
        assert not channel.archived, "the thread is archived"

    def _interact(self, kind, channel, data, source=None):
        discord = self._discord
        self._check_present(channel)
        interaction = Interaction(discord, kind, self, channel, data, source)
        discord.interactions[interaction.token] = interaction
        discord.gateway.dispatch(
            "INTERACTION_CREATE", channel.guild, lambda: interaction.payload(discord.bot)
        )
        return interaction

    def _invocation(self, channel, name, values, typing=None):
        first, *rest = name.split()
        assert first in self._discord.commands, f"/{first} has not been synced"
        node = self._discord.commands[first]
        assert self.is_offered(channel, first), f"/{first} is not offered here"
        data = level = {"id": node["id"], "name": first, "type": 1}
        for word in rest:
            node = _option(node, word)
            level["options"] = [{"name": word, "type": node["type"]}]
            level = level["options"][0]
        for option in () if typing else node.get("options", ()):
            needed = option.get("required") or option["type"] in (SUBCOMMAND, GROUP)
            assert not needed or option["name"] in values, f"/{name} needs {option['name']}"
        level["options"] = [
            _filled(_option(node, key), value, key == typing) for key, value in values.items()
        ]
        return data | _resolved(channel, values)


def _resolved(channel, values):
    resolved = defaultdict(dict)
    for value in values.values():
        if isinstance(value, Channel):
            resolved["channels"][str(value.id)] = value.payload() | {"permissions": "0"}
        elif isinstance(value, User):
            resolved["users"][str(value.id)] = value.payload()
            if channel.guild:
                resolved["members"][str(value.id)] = value.member_payload(channel.guild)
    return {"resolved": resolved} if resolved else {}


def _preset(label):
    return [each["value"] for each in label["component"].get("options", ()) if each.get("default")]


def _entered(label, value):
    control = {key: label["component"][key] for key in ("type", "custom_id")}
    value = [str(value.id)] if isinstance(value, User) else value
    control["values" if isinstance(value, list) else "value"] = value
    return {"type": label["type"], "component": control}


def _option(node, name):
    options = {option["name"]: option for option in node.get("options", ())}
    assert name in options, f"{node['name']} has no {name}, only {list(options)}"
    return options[name]


def _filled(option, value, focused):
    name, kind = option["name"], option["type"]
    if focused:
        assert option.get("autocomplete"), f"{name} has no autocomplete"
        return {"name": name, "type": kind, "value": value, "focused": True}
    assert isinstance(value, OPTION_TYPES[kind]), f"{name} cannot be {value!r}"
    if choices := [choice["value"] for choice in option.get("choices", ())]:
        assert value in choices, f"{name} is one of {choices}"
    if isinstance(value, int | float):
        low, high = option.get("min_value", value), option.get("max_value", value)
        assert low <= value <= high, f"{name} is out of range"
    by_id = kind in (MEMBER, CHANNEL)
    return {"name": name, "type": kind, "value": str(value.id) if by_id else value}
