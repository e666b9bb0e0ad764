"""The addresses at which players reach this server."""

import re
import socket
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import psutil

from sitch.hosting.problems import HostingError

DEFAULT_PORTS = {"http": 80, "https": 443}
# Containers, virtual machines and VPNs: phones on the Wi-Fi cannot reach these interfaces.
VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtualbox|u?tun|tap|wg|tailscale|zt|lx[cd]",
    re.IGNORECASE,
)


def origin(text: str, *, scheme: str = "https") -> str:
    """An address as typed, in the form that browsers put in the Origin header. Blank stays so."""
    text = text.strip()
    if not text:
        return ""
    wrong = HostingError(f"{text!r} is not an address like https://sitch.example.org.")
    try:
        url = urlsplit(text if "://" in text else f"{scheme}://{text}")
        host = (url.hostname or "").encode("idna").decode()
        port = url.port
    except ValueError:
        raise wrong from None
    if url.scheme not in DEFAULT_PORTS or url.username or not re.fullmatch(r"[a-z\d.:-]+", host):
        raise wrong
    if url.path.strip("/") or url.query or url.fragment:
        raise HostingError(f"Sitch needs a host name to itself: leave the path out of {text!r}.")
    host = f"[{host}]" if ":" in host else host
    return f"{url.scheme}://{host}" + (
        f":{port}" if port not in (None, DEFAULT_PORTS[url.scheme]) else ""
    )


def host_of(url: str) -> str:
    """The host of an origin as ALLOWED_HOSTS wants it: no port, and IPv6 in brackets."""
    return re.sub(r":\d+$", "", urlsplit(url).netloc)


def lan_addresses() -> list[str]:
    """This computer's addresses, the likeliest to be on the Wi-Fi first. Nothing is sent."""
    states = psutil.net_if_stats()
    found = [
        (name, IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and (name not in states or states[name].isup)
    ]
    return rank(found)


def rank(interfaces: list[tuple[str, IPv4Address]]) -> list[str]:
    def unlikeliness(interface: tuple[str, IPv4Address]) -> tuple[bool, ...]:
        name, address = interface
        home_router = str(address).startswith("192.168.")
        return (
            bool(VIRTUAL.match(name)),
            address.is_link_local,
            not address.is_private,
            not home_router,
        )

    return [str(ip) for _, ip in sorted(interfaces, key=unlikeliness) if not ip.is_loopback]
