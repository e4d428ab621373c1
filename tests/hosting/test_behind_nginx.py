"""The documented nginx setup, with TLS and a sub-path, in front of real servers."""

import json
import re
import ssl
from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace

import httpx
import pytest
from websockets.sync.client import connect

from tests.support import nginx
from tests.support.phone import Phone
from tests.support.postgres import free_port
from tests.support.servers import Client, Server


@pytest.fixture
def behind_nginx(tmp_path):
    if nginx.find() is None:
        pytest.skip("nginx is not installed.")
    with ExitStack() as stack:

        def start(db, nodes=1):
            port, public = free_port(), Client()
            public.url = f"https://127.0.0.1:{port}/rpg"
            servers = [Server(db, base_url=f"{public.url}/") for _ in range(nodes)]
            for server in servers:
                stack.callback(server.stop)
            certificate = stack.enter_context(nginx.proxy(tmp_path, port, [server.port for server in servers]))
            public.tls = ssl.create_default_context(cafile=certificate)
            public.http = httpx.Client(base_url=public.url, verify=public.tls, trust_env=False, timeout=30)
            return public

        yield start


def test_the_api_its_socket_and_every_link_work_under_the_sub_path(behind_nginx, tmp_path):
    public = behind_nginx(tmp_path / "test.db")
    ana, ben = public.table("Ana", "Ben")
    address = f"{public.url.replace('https', 'wss')}{ben.path}/live"
    with connect(address, additional_headers=ben.headers, ssl=public.tls, proxy=None) as live:
        live.recv(10)
        ana.do("say", text="hello")
        assert json.loads(live.recv(10))["lines"][0]["text"] == "Ana: “hello”"
    assert public.http.get("/api/openapi.json").json()["servers"] == [{"url": "/rpg"}]

    entered = public.http.post(f"/join/{ana.invite}", data={"name": "Cy"})
    assert entered.headers["location"] == f"/rpg/t/{ana.table}/s3"
    cookie = next(each for each in entered.headers.get_list("set-cookie") if each.startswith("crosscut="))
    assert {"Path=/rpg/", "Secure", "HttpOnly"} <= set(cookie.split("; "))
    assert all("Secure" in each.split("; ") for each in entered.headers.get_list("set-cookie"))
    seat = f"/t/{ana.table}/s3"
    pages = ("/", "/games/far-apart", "/import", "/lab", "/api/docs", f"/join/{ana.invite}", seat, f"{seat}/chronicle")
    for page in pages:
        html = public.http.get(page).raise_for_status().text
        local = re.findall(r'(?:href|src|action|data-here)="(/[^"]*)"', html)
        assert local and all(link.startswith("/rpg/") for link in local), page
        for asset in (link for link in local if "/static/" in link):
            public.http.get(asset.removeprefix("/rpg")).raise_for_status()

    ben.do("agree_archive")
    public.http.post(f"{seat}/move", json={"id": "a", "offer": "agree_archive", "form": {}}).raise_for_status()
    # Past nginx's own default limit.
    imported = public.http.post("/api/archives", content=ana.get("/archive").content + b" " * 2_000_000).json()
    assert imported["seats"][0]["link"].startswith(f"{public.url}/seat/")
    assert ana.invite not in "".join(path.read_text() for path in tmp_path.glob("*.log"))


def test_two_phones_one_with_no_sockets_play_through_nginx_and_two_nodes(behind_nginx, cluster, browser):
    public = behind_nginx(cluster.database(), nodes=2)
    trusting = SimpleNamespace(new_context=partial(browser.new_context, ignore_https_errors=True))
    ana, ben, failed = Phone(trusting), Phone(trusting).without_sockets(), []
    for phone in (ana, ben):
        phone.page.on("response", lambda reply: reply.status >= 400 and failed.append(reply.url))
    invite = ana.host(public.url, "far-apart", "Ana").invite()
    assert invite.startswith(f"{public.url}/join/")
    ben.join(invite, "Ben")
    ana.sees("Ben")
    ana.move("Start the game")
    for phone in (ben, ana):
        phone.move("Send them to war")
    ben.page.reload()
    ben.sees("Ana is GM")
    assert not failed + ana.errors + ben.errors
    for phone in (ana, ben):
        phone.context.close()
