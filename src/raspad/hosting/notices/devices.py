"""Keeps the server's keys for Web Push, and follows a device whose browser has renewed its subscription."""

from dataclasses import replace
from hmac import compare_digest

from raspad.hosting.host import Host
from raspad.hosting.notices import addresses
from raspad.hosting.notices.senders.push_keys import BrowserKeys, VapidKeys, new_vapid_keys


def renew_push(host: Host, old_endpoint: str, old_keys: BrowserKeys, endpoint: str, keys: BrowserKeys) -> None:
    """Move an old subscription's channels to the new one, in every game, and restart any that stopped.

    The service worker holds no private link. Its proof is the old subscription's `auth` secret, which only that
    browser and this server know. An unknown subscription is ignored.
    """
    addresses.push_service(old_endpoint)
    service = addresses.push_service(endpoint)
    with host.repository_reading() as repository:
        games = [device.game for device in repository.notices.devices_at(old_endpoint)]
    if not games:
        return
    with host.repository_writing(games) as repository:
        notices = repository.notices
        for device in notices.devices_at(old_endpoint):
            if not compare_digest(device.auth, old_keys.auth):
                continue
            siblings = notices.channels_of(device.game, device.holder)
            if any(other.address == endpoint and other.id != device.id for other in siblings):
                notices.delete_channel(device.id)  # its owner has already set the device up again
                continue
            moved = replace(device, service=service, address=endpoint, p256dh=keys.p256dh, auth=keys.auth)
            notices.update_channel(replace(moved, stopped=False, failure=None, failing_since=None, attempts=0))


def vapid_keys(host: Host) -> VapidKeys:
    """Return the server's keys. Every subscription is bound to them, so they are made once and kept."""
    with host.repository_reading() as repository:
        kept = repository.notices.vapid_keys()
    if kept is not None:
        return VapidKeys._make(kept)
    fresh = new_vapid_keys()
    with host.repository_writing(only_games=()) as repository:
        repository.notices.offer_vapid_keys(fresh.private, fresh.public)
    return vapid_keys(host)  # another request's pair may have come first
