"""This machine's addresses on the local network, read from its interfaces without sending anything."""

import ipaddress
import re
from urllib.parse import urlsplit

import ifaddr

# Containers, virtual machines and VPNs, which a phone on the Wi-Fi can't reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|cni|podman|tun|tap|utun|wg|zt|ppp|bridge)"
    r"|tailscale|virtual|vmware|vpn|wireguard|wintun",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|802\.11", re.IGNORECASE)
# Listed, since Python's `is_private` differs by version, and takes in tunnels from the internet such as 6to4.
_NEVER_PUBLIC = [
    ipaddress.ip_network(block)
    for block in (
        *("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "127.0.0.0/8", "169.254.0.0/16"),
        # Mobile routers and Tailscale.
        "100.64.0.0/10",
        *("::1/128", "fe80::/10", "fc00::/7"),
    )
]


def is_nearby(client: str) -> bool:
    """Whether the address is one that only this machine, or a network that it is on, can have."""
    try:
        address = ipaddress.ip_address(client)
    except ValueError:
        return False
    address = getattr(address, "ipv4_mapped", None) or address
    if any(address in block for block in _NEVER_PUBLIC):
        return True
    # A home's IPv6 addresses are public ones, and share their first 64 bits.
    return address.version == 6 and any(
        address in ipaddress.IPv6Network((ip.ip[0], 64), strict=False)
        for adapter in _adapters()
        for ip in adapter.ips
        if ip.is_IPv6
    )


def _is_this_machine(host: str) -> bool:
    """Whether the name or address leads every device to itself."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return f".{host}".lower().endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def addresses(listening_on: str) -> list[str]:
    """Where other devices can reach a server that listens on that address, the likeliest first."""
    if listening_on not in ("0.0.0.0", "::"):
        return [] if _is_this_machine(listening_on) else [listening_on]
    ranked = []
    for adapter in _adapters():
        name = adapter.nice_name
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                rank = (bool(_VIRTUAL.search(name)), not address.is_private, not _WIRELESS.search(name))
                ranked.append((rank, str(address)))
    return [address for _, address in sorted(ranked)]


def http_address(host: str, port: int) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"


def address_for_others(listening_on: str, opened: str) -> str:
    used = urlsplit(opened)
    found = addresses(listening_on) if used.scheme == "http" and _is_this_machine(used.hostname or "") else []
    return http_address(found[0], used.port or 80) if found else opened


def _adapters() -> list[ifaddr.Adapter]:
    try:
        return list(ifaddr.get_adapters())
    except OSError:
        # Some sandboxes hide the interfaces.
        return []
