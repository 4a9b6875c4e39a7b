"""The server's keys for Web Push. Every subscription is bound to them, so they are made once and kept."""

from raspad.hosting.host import Host
from raspad.hosting.notices.senders.push_keys import VapidKeys, new_vapid_keys


def vapid_keys(host: Host) -> VapidKeys:
    with host.repository_reading() as repository:
        kept = repository.notices.vapid_keys()
    if kept is not None:
        return VapidKeys._make(kept)
    fresh = new_vapid_keys()
    with host.repository_writing() as repository:
        repository.notices.offer_vapid_keys(fresh.private, fresh.public)
    return vapid_keys(host)  # another request's pair may have come first
