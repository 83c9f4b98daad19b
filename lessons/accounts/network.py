"""This machine's own addresses, and how a request reached it."""

import socket
from ipaddress import ip_address

import ifaddr
from django.http import HttpRequest

# `serve` leaves the address that it listens on here, for its workers.
LISTENING_VARIABLE = "KMEANS_LISTENING_ON"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def own_addresses() -> list[str]:
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [ip if isinstance(ip, str) else ip[0] for ip in found]


def url_host(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def own_host_names() -> list[str]:
    name = socket.gethostname().lower()
    return ["localhost", "127.0.0.1", "[::1]", name, f"{name}.local", *map(url_host, own_addresses())]


def addresses_for_others() -> list[str]:
    """Where a phone on the same network may find this machine, the likeliest first."""
    usable = [
        str(address)
        for address in map(ip_address, own_addresses())
        if address.version == 4 and not (address.is_loopback or address.is_link_local)
    ]
    # Containers and virtual machines tend to take 172.x, which no phone can reach.
    return sorted(usable, key=lambda address: address.startswith("172."))


def is_private_channel(request: HttpRequest) -> bool:
    """Whether a password in this request was safe from others on the network."""
    if request.is_secure():
        return True
    # A proxy on this machine makes every visitor look local.
    if "HTTP_X_FORWARDED_FOR" in request.META or "HTTP_FORWARDED" in request.META:
        return False
    address = request.META["REMOTE_ADDR"].removeprefix("::ffff:")
    return is_loopback(address) or address in own_addresses()
