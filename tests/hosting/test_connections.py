"""Other clients, other systems, and requests that are too long."""

import json
import socket
from types import SimpleNamespace

import ifaddr
import pytest
from litestar import _parsers

from crosscut.cli import lan
from crosscut.web import server as serving
from crosscut.web.site import Settings
from tests.support.servers import Process, Server, until

KB = 1024
NEW_TABLE = json.dumps({"game": "far-apart", "title": "Upgrade: h2c", "name": "Ana"}).encode()


def exchange(server, *chunks):
    with socket.create_connection(("127.0.0.1", server.port), 30) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for chunk in chunks:
            connection.sendall(chunk)
            # Once this is answered, the server has read the chunk by itself.
            server.http.get("/healthz")
        reply = b""
        while not reply.endswith(b"}") and (more := connection.recv(65536)):
            reply += more
    return int(reply.split()[1]), json.loads(reply.partition(b"\r\n\r\n")[2])


def test_an_offer_of_http2_does_not_lose_the_body_however_the_request_is_split(server):
    request = (
        b"POST /api/tables HTTP/1.1\r\nHost: here\r\nConnection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\n"
        b"HTTP2-Settings: AAMAAABk\r\nContent-Length: %d\r\n\r\n%b" % (len(NEW_TABLE), NEW_TABLE)
    )
    for at in (len(request), request.index(b"2c"), request.index(b"\r\n\r\n") + 2, request.index(b"{")):
        status, opened = exchange(server, request[:at], request[at:])
        assert status == 201
        assert server.registry.rooms[opened["table"]].table.state.title == "Upgrade: h2c"


def test_long_headers_and_addresses_are_refused_by_name(server):
    def get(address=b"/healthz", filler=0):
        return exchange(server, b"GET %b HTTP/1.1\r\nhost: here\r\nx: %b\r\n\r\n" % (address, b"x" * filler))

    assert get(filler=250 * KB) == (200, {"ok": True})
    for filler in (257 * KB, 300 * KB, 3000 * KB):
        status, reply = get(filler=filler)
        assert (status, "headers may be at most 256 KB" in reply["detail"]) == (413, True)
    for address in (b"/" + b"a" * 17 * KB, b"/?" + b"a" * 70 * KB, b"/?" + b"a&" * 200):
        status, reply = get(address)
        assert (status, "16 KB, with 200 fields" in reply["detail"]) == (413, True)


def test_a_form_and_other_sites_cookies_are_not_remembered(server):
    ana = server.host()
    before = _parsers.parse_url_encoded_form_data.cache_info()
    assert server.http.post(f"/join/{ana.invite}", data={"name": "Zoë 李"}).status_code == 303
    assert ana.view()["seats"][1]["name"] == "Zoë 李"
    assert _parsers.parse_url_encoded_form_data.cache_info() == before
    misses = []
    for filler in "ab":
        cookies = f"other={filler * 9000}; crosscut={ana.token}; more=1"
        assert server.http.get(f"/t/{ana.table}/s1", headers={"cookie": cookies}).status_code == 200
        misses.append(_parsers.parse_cookie_string.cache_info().misses)
    assert misses[0] == misses[1]


def test_health_answers_head(server):
    assert server.http.head("/healthz").status_code == 200


def test_windows_gets_a_selector_loop_with_no_delay_on_its_connections(tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "sys", SimpleNamespace(platform="win32"))
    server = Server(tmp_path / "test.db")
    try:
        server.host()
        assert type(server._server.servers[0].get_loop()).__module__.startswith("asyncio")
        (connection,) = until(lambda: list(server._server.server_state.connections))
        assert connection.transport.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        assert (
            serving.build(Settings(), server.registry).config.get_loop_factory().__name__.endswith("SelectorEventLoop")
        )
    finally:
        server.stop()


@pytest.fixture
def adapters(monkeypatch):
    def fit(named):
        fitted = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips]) for name, ips in named.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: fitted)

    return fit


@pytest.mark.parametrize(
    "virtual",
    [
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "Hyper-V Virtual Ethernet Adapter",
        "Microsoft Wi-Fi Direct Virtual Adapter #2",
        "TAP-Windows Adapter V9",
        "vboxnet0",
        "docker0",
    ],
)
def test_phones_are_sent_to_the_real_network_first_and_offered_the_others(adapters, virtual):
    adapters({virtual: ["192.168.56.1"], "Intel(R) Wi-Fi 6 AX201 160MHz": ["10.0.0.7"], "lo": ["127.0.0.1"]})
    assert lan.addresses() == ["10.0.0.7", "192.168.56.1"]


def test_listening_on_ipv6_offers_only_ipv6_addresses(adapters):
    adapters({"eth0": ["192.168.1.4", ("fe80::1", 0, 2), ("fd00::4", 0, 0)], "lo": [("::1", 0, 0)]})
    assert (lan.addresses(6), lan.addresses(4)) == (["[fd00::4]"], ["192.168.1.4"])


def test_the_address_printed_for_every_ipv6_address_is_one_that_answers(tmp_path):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("This machine has no IPv6.")
    with Process(tmp_path / "test.db", "--host", "::") as server:
        assert server.url.startswith("http://[::1]:")
