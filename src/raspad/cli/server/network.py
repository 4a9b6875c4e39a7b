"""Finds the address at which other devices reach this computer, and draws it as a QR code. Nothing is sent."""

import io
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import click
import ifaddr
import segno

# The likeliest to be a home's Wi-Fi come first. No public address is chosen: a link would cross the internet in clear.
LOCAL_NETWORKS = [
    ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10", "fc00::/7")
]
# How the names of containers', virtual machines' and VPNs' adapters begin. A phone seldom reaches those.
VIRTUAL_ADAPTERS = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "hyper-v")
VPN_ADAPTERS = ("tun", "utun", "tap", "wg", "tailscale", "zt")
EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # each with its loopback address


def reachable_at(host: str) -> list[str]:
    """List the addresses of a server that listens on `host`, the likeliest to work from a phone first."""
    if host not in EVERYWHERE:
        return [host]
    ranked: list[tuple[bool, int, IPv4Address | IPv6Address]] = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS + VPN_ADAPTERS)
        for each in adapter.ips:
            address = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if address.version == ip_address(host).version:
                ranked += [(is_virtual, rank, address) for rank, net in enumerate(LOCAL_NETWORKS) if address in net]
    return [*(str(address) for *_, address in sorted(ranked)), EVERYWHERE[host]]


def qr_code(url: str) -> str:
    """Draw a QR code for a terminal. It sets its own colours, so that it scans in a light terminal too."""
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True)
    return "\n".join("  " + click.style(row, fg="bright_white", bg="black") for row in drawing.getvalue().splitlines())
