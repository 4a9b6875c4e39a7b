"""Says which permissions the bot lacks, and whose permissions open every channel."""

import discord

from raspad.discord.install import PERMISSIONS

TO_POST = discord.Permissions(
    view_channel=True, send_messages=True, read_message_history=True, embed_links=True, attach_files=True
)
# An administrator sees every channel. Each of the others is a way to let oneself in.
_MASTER_KEYS = discord.Permissions(administrator=True, manage_guild=True, manage_roles=True, manage_channels=True)
_DISCORDS_NAMES = {"read_messages": "View Channels"}


def lacking_in_server(guild: discord.Guild) -> list[str]:
    return _names(PERMISSIONS & ~guild.me.guild_permissions)


def lacking_to_post(channel: discord.TextChannel) -> list[str]:
    return _names(TO_POST & ~channel.permissions_for(channel.guild.me))


def _names(permissions: discord.Permissions) -> list[str]:
    return [_DISCORDS_NAMES.get(name, name.replace("_", " ").title()) for name, is_set in permissions if is_set]


def can_read_every_channel(member: discord.Member) -> bool:
    return bool(member.guild_permissions & _MASTER_KEYS)
