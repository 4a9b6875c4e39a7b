"""What the links in a mail do. Their token stands for one address in one game, and opens nothing else."""

from dataclasses import replace

from raspad.hosting.host import Host
from raspad.hosting.refusals import NotFoundError
from raspad.hosting.store.tables.notices import ChannelRecord

_DEAD_LINK = "this link is no longer in use; the address has been removed, and gets no mail about the game"


def channel_for(host: Host, token: str) -> ChannelRecord:
    with host.repository_reading() as repository:
        channel = repository.notices.channel_with_token(token)
    if channel is None:
        raise NotFoundError(_DEAD_LINK)
    return channel


def confirm_mail(host: Host, token: str) -> None:
    with host.repository_writing() as repository:
        channel = repository.notices.channel_with_token(token)
        if channel is None:
            raise NotFoundError(_DEAD_LINK)
        repository.notices.update_channel(replace(channel, confirmed=True))


def stop_mail(host: Host, token: str) -> None:
    """Remove the address. Doing so twice is no error."""
    with host.repository_writing() as repository:
        channel = repository.notices.channel_with_token(token)
        if channel is not None:
            repository.notices.delete_channel(channel.id)
