from ipaddress import IPv4Address

import pytest

from sitch.hosting.addresses import host_of, origin, rank
from sitch.hosting.problems import HostingError


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" HTTPS://Sitch.Example.org/ \r\n", "https://sitch.example.org"),
        ("sitch.example.org", "https://sitch.example.org"),
        ("https://sitch.example.org:443", "https://sitch.example.org"),
        ("http://sitch.example.org:8080/", "http://sitch.example.org:8080"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("", ""),
    ],
)
def test_a_typed_address_becomes_the_origin_that_browsers_send(typed, meant):
    assert origin(typed) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("https://example.org/sitch", "leave the path out"),
        ("ftp://example.org", "is not an address"),
        ("https://", "is not an address"),
        ("https://*", "is not an address"),
        ("https://two words", "is not an address"),
        ("https://example.org:99999", "is not an address"),
        ("https://mc:password@example.org", "is not an address"),
    ],
)
def test_an_address_that_cannot_work_is_refused_with_the_cause(typed, cause):
    with pytest.raises(HostingError, match=cause):
        origin(typed)


def test_allowed_hosts_have_no_port():
    assert host_of("https://sitch.example.org:8443") == "sitch.example.org"
    assert host_of("http://[::1]") == "[::1]"


def test_the_wifi_address_outranks_those_of_containers_and_vpns():
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vEthernet (WSL)": "192.168.96.1",
        "utun3": "10.8.0.2",
        "eth0": "169.254.7.7",
        "wlan0": "10.0.0.23",
    }
    ranked = rank([(name, IPv4Address(address)) for name, address in interfaces.items()])
    assert ranked[0] == "10.0.0.23"
    assert "127.0.0.1" not in ranked
