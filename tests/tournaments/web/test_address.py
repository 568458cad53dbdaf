from types import SimpleNamespace

import ifaddr
import psutil
import pytest

from tournaments.web import address


@pytest.fixture
def network(monkeypatch):
    """Set the machine's adapters, and let a minute pass."""
    clock = [0]
    address._lan_address.cache_clear()
    monkeypatch.setattr(address, "monotonic", lambda: clock[0])

    def join(adapters, down=()):
        found = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)])
            for name, ip in {"lo": "127.0.0.1", "six": ("fe80::1", 0, 2), **adapters}.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        states = {name: SimpleNamespace(isup=name not in down) for name in adapters}
        addresses = {name: [SimpleNamespace(address=ip)] for name, ip in adapters.items()}
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        clock[0] += 60

    yield join
    address._lan_address.cache_clear()


@pytest.mark.parametrize(
    "adapters",
    [
        {"docker0": "172.17.0.1", "tun0": "10.8.0.2", "wlp3s0": "192.168.1.20"},
        {"eth0": "10.0.0.4", "wlan0": "192.168.1.20"},
        {"wlan0": "169.254.3.4", "enp2s0": "192.168.1.20"},
        {"bridge100": "192.168.64.1", "utun3": "100.64.0.9", "en0": "192.168.1.20"},
        {"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1", "Realtek PCIe": "192.168.1.20"},
        {"Hyper-V Virtual Ethernet": "172.20.0.1", "Wi-Fi Direct Virtual Adapter": "192.168.1.20"},
    ],
)
def test_the_halls_network_beats_containers_vpns_and_dead_links(network, adapters):
    network(adapters)
    assert address.lan_address() == "192.168.1.20"


def test_a_disconnected_adapters_last_address_is_not_offered(network):
    network({"Wi-Fi": "192.168.1.20", "Ethernet": "10.0.0.4"}, down=["Wi-Fi"])
    assert address.lan_address() == "10.0.0.4"
    network({"Wi-Fi": "192.168.1.20"}, down=["Wi-Fi"])
    assert address.lan_address() is None
    network({"Wi-Fi": "10.0.0.4", "Ethernet": "10.0.0.4"}, down=["Wi-Fi"])
    assert address.lan_address() == "10.0.0.4"


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "[::1]", "0.0.0.0", "a.localhost"])
def test_phones_are_never_sent_to_localhost(rf, network, host):
    request = rf.get("/", headers={"Host": f"{host}:8123"})
    network({})
    assert address.phone_origin(request) is None
    network({"wlan0": "192.168.1.20"})
    assert address.phone_origin(request) == "http://192.168.1.20:8123"
    network({"wlan0": "172.20.10.2"})
    assert address.phone_origin(request) == "http://172.20.10.2:8123"


def test_the_public_url_comes_first_and_then_the_address_in_use(rf, settings):
    request = rf.get("/", headers={"Host": "club.local:8000"})
    assert address.phone_origin(request) == "http://club.local:8000"
    settings.PUBLIC_URL = "https://chess.example.org"
    assert address.phone_origin(request) == "https://chess.example.org"


@pytest.mark.parametrize(
    ("host", "public_url", "shut_out"),
    [
        ("127.0.0.1", "", True),
        ("::1", "", True),
        ("0.0.0.0", "", False),
        ("", "", False),
        ("127.0.0.1", "https://chess.example.org", False),
    ],
)
def test_listening_on_loopback_shuts_phones_out(settings, host, public_url, shut_out):
    settings.LISTEN_HOST, settings.PUBLIC_URL = host, public_url
    assert address.listens_locally_only() is shut_out
