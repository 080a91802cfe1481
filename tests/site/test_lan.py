import pytest

from kittens_site.running import CannotRun
from kittens_site.running.lan import likeliest_first


def test_the_wifi_comes_before_containers_and_tunnels():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("tun0", "10.8.0.2"),
        ("eth0", "169.254.3.4"),
        ("wlan0", "192.168.1.20"),
    ]
    assert likeliest_first(interfaces)[0] == "192.168.1.20"
    assert "127.0.0.1" not in likeliest_first(interfaces)


def test_a_machine_on_no_network_is_told_so():
    with pytest.raises(CannotRun, match="needs a network"):
        likeliest_first([("lo", "127.0.0.1")])
