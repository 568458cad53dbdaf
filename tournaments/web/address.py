"""The address at which players' phones can reach this server."""

import re
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address, ip_address, ip_network
from time import monotonic

import ifaddr
import psutil
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_RECHECK_SECONDS = 5
# Adapter names on Linux, macOS and Windows.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|incus|cni|podman|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|vpn|virtual|vmware|hyper-v|wsl|tailscale|wireguard|wintun|zerotier|nordlynx|anyconnect",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|802\.11", re.IGNORECASE)
_WIRED = re.compile(r"^(en|eth)|ethernet|gbe", re.IGNORECASE)
_HOME_NETWORKS = [ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


@dataclass(frozen=True)
class Address:
    url: str
    shut: bool  # the server was started so that phones cannot connect

    @property
    def is_fixed(self) -> bool:
        """Otherwise it is whatever address the network has given this machine today."""
        return bool(settings.PUBLIC_URL)

    @property
    def short(self) -> str:
        """As one would type it."""
        return self.url.removeprefix("http://").removeprefix("https://").removesuffix("/")


def phone_address(request: HttpRequest, path: str) -> Address | None:
    """Where phones find `path`. None when this machine is on no network."""
    origin = phone_origin(request)
    return Address(origin + path, listens_locally_only()) if origin else None


def phone_origin(request: HttpRequest) -> str | None:
    """Such as "http://192.168.1.20:8000". None when this machine is on no network."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    host, port = split_domain_port(request.get_host())
    if not _is_local_only(host):
        return f"{request.scheme}://{request.get_host()}"
    lan = lan_address()
    return origin(lan, port or request.get_port()) if lan else None


def listens_locally_only() -> bool:
    """Whether `--host` has shut phones out, whatever address they are given."""
    if settings.PUBLIC_URL or not settings.LISTEN_HOST:
        return False
    return ip_address(settings.LISTEN_HOST).is_loopback


def origin(host: str, port: int | str) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}" if str(port) == "80" else f"http://{name}:{port}"


def lan_address() -> str | None:
    """This machine's likeliest address on the hall's network, which may change as it runs."""
    return _lan_address(int(monotonic() // _RECHECK_SECONDS))


@lru_cache(maxsize=1)
def _lan_address(period: int) -> str | None:
    try:
        adapters = ifaddr.get_adapters()
        disconnected = _disconnected_addresses()
    except OSError:
        return None
    candidates = [
        (f"{adapter.nice_name} {ip.nice_name}", IPv4Address(ip.ip))
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not _is_local_only(ip.ip) and ip.ip not in disconnected
    ]
    return str(min(candidates, key=lambda each: _drawbacks(*each))[1]) if candidates else None


def is_own(peer: str) -> bool:
    """Whether a request from this address comes from this machine."""
    peer = peer.removeprefix("::ffff:").partition("%")[0]
    return peer in ("127.0.0.1", "::1") or peer in _own(int(monotonic() // _RECHECK_SECONDS))


@lru_cache(maxsize=1)
def _own(period: int) -> set[str]:
    try:
        adapters = psutil.net_if_addrs()
    except OSError:
        return set()
    return {ip.address.partition("%")[0] for ips in adapters.values() for ip in ips}


def _disconnected_addresses() -> set[str]:
    """Windows keeps an adapter's last address. ifaddr has its description, psutil its state."""
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = [(name, ip.address) for name, ips in psutil.net_if_addrs().items() for ip in ips]
    live = {address for name, address in found if name not in down}
    return {address for _name, address in found} - live


def _drawbacks(adapter: str, address: IPv4Address) -> tuple[bool, ...]:
    """Reasons why phones might not reach an address, the most serious first."""
    wireless = bool(_WIRELESS.search(adapter))
    return (
        address.is_link_local,
        # Windows calls the laptop's own hotspot a "Wi-Fi Direct Virtual Adapter".
        bool(_VIRTUAL.search(adapter)) and not wireless,
        not any(address in network for network in _HOME_NETWORKS),
        not wireless,
        not _WIRED.search(adapter),
    )


def _is_local_only(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]").removeprefix("::ffff:"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
