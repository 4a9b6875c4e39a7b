"""A game that is made and joined through Discord's own commands, and what its server then holds."""

import discord

from raspad.hosting import Caller, Venues
from tests.support.discord.table import POWERS, labels, said, shown

TWO_SEATS = ", ".join(power for power in POWERS if power not in ("PO", "UK"))


class Lobby:
    """A game made by `/new`, with seats for Poland and Ukraine."""

    @classmethod
    async def open(cls, server, channel=None, **options):
        self = cls()
        self.server, self.home = server, channel or server.general
        options = {"bots": TWO_SEATS, "settings": "bot_level=easy", **options}
        assert "The lobby is open" in said(await server.gm.slash(self.home, "new", **options))
        self.id = Venues(server.host).in_channel(self.home.id).game
        return self

    @classmethod
    async def started(cls, server, channel=None, **options):
        self = await cls.open(server, channel, **options)
        self.poland, self.ukraine = server.member("ann"), server.member("bob")
        await self.join(self.poland, "Poland")
        await self.join(self.ukraine)
        return self

    @property
    def venue(self):
        return Venues(self.server.host).of_game(self.id)

    def channel(self, key):
        return channels(self.server)[self.venue.ids_of(key).channel]

    def caller(self, member):
        return Caller.of_account(self.server.host, str(member.id))

    def wishes(self, member):
        with self.caller(member).visit(self.id) as visit:
            return visit.state().lobby.you.prefer

    async def pick(self, member, *powers, button="Join"):
        picker = shown(await member.click(with_button(self.home, button), label=button))
        for power in powers:
            (menu,) = picker.components[0]["components"]
            value = next(option["value"] for option in menu["options"] if option["label"] == power)
            picker = shown(await member.select(picker, [value], custom_id=menu["custom_id"]))
        return picker

    async def join(self, member, *powers):
        return await member.click(await self.pick(member, *powers), label="Join with these wishes")

    def sees(self, member, key):
        allowed = self.server.env.backend.compute_permissions(self.server.guild.id, member.id, self.channel(key).id)
        return discord.Permissions(allowed).view_channel

    def holders(self, seat):
        members = self.server.env.backend.get_guild(self.server.guild.id).members
        return {account for account, member in members.items() if self.venue.ids_of(seat).role in member.role_ids}


def channels(server):
    handle = type(server.general)
    found = [channel for channel in server.env.backend.channels.values() if channel.guild_id == server.guild.id]
    return {channel.id: handle(server.env, server.guild, channel) for channel in found}


def with_button(channel, label):
    (message,) = (message for message in channel.history() if label in labels(message) and not message.flags.ephemeral)
    return message


def public_text(channel):
    return "\n".join(message.content for message in channel.history() if not message.flags.ephemeral)


def all_that_was_made(server):
    roles = server.env.backend.get_guild(server.guild.id).roles
    return sorted(roles), {key: public_text(channel) for key, channel in channels(server).items()}


def give_role(server, member, role_id):
    server.env.backend.add_member_role(server.guild.id, member.id, role_id)


async def set_bots_permissions(server, permissions):
    guild = server.env.backend.get_guild(server.guild.id)
    (role,) = guild.members[server.bot.user.id].role_ids
    server.env.backend.edit_role(guild.id, role, {"permissions": permissions.value})
    await server.env.settle()
