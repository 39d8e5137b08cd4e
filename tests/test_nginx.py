"""The going-live page's own nginx configuration, with HTTPS, in front of the running product."""

import os
import re
import shutil
import ssl
import subprocess
from contextlib import suppress
from types import SimpleNamespace

import httpx2
import pytest
import trustme
from playwright.sync_api import expect

from support_tools.paths import ROOT
from tests.browsing import log_in, say, send, settle
from tests.conftest import needs
from tests.fakes.carrier import FakeCarrier
from tests.fakes.mail import free_port
from tests.product import Product, until

ROW = "801,ann@example.com,2026-12-20,shipped,USD,15.00,Kite,1,10001,UPS,1ZKITE0000000001"
AROUND = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    {server}
}}"""


def documented_server(port, product, certificate):
    """Only the ports and the certificate's place differ from the page."""
    server = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/going-live.md").read_text(), re.DOTALL)[1]
    server = server.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8501", f":{product.port}")
    return re.sub(r"/etc/ssl/\S+\.pem", str(certificate), server)


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    nginx = needs(shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin"), "nginx")
    folder, port, authority, trust = (
        tmp_path_factory.mktemp("live"),
        free_port(),
        trustme.CA(),
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
    )
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "chat.pem")
    authority.configure_trust(trust)
    url = f"https://127.0.0.1:{port}"

    def client(address):
        transport = httpx2.HTTPTransport(verify=trust, local_address=address)
        return httpx2.Client(base_url=url, transport=transport, trust_env=False, timeout=30)

    def answers():
        with suppress(httpx2.TransportError), client("127.0.0.1") as http:
            return http.get("/healthz").status_code == 200

    with FakeCarrier() as carrier:
        product = Product(folder, PARCELDESK_CARRIER_URL=carrier.url, PARCELDESK_CARRIER_KEY="key").stock(ROW)
        (folder / "nginx.conf").write_text(AROUND.format(server=documented_server(port, product, folder / "chat.pem")))
        with product, subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
            try:
                until(answers)
                yield SimpleNamespace(url=url, client=client, product=product, carrier=carrier)
            finally:
                proxy.terminate()


def test_the_chat_and_the_login_work_over_https_with_secure_cookies(live, chromium):
    with chromium.new_context(ignore_https_errors=True) as browser:
        page = browser.new_page()
        page.goto(live.url)
        say(page, "hello")
        page.reload()
        expect(page.locator(".pd-message")).to_contain_text("hello")
        page.goto(f"{live.url}/admin")
        log_in(page)
        ours = {c["name"]: (c["secure"], c["httpOnly"]) for c in browser.cookies() if "parceldesk" in c["name"]}
        assert ours == {"parceldesk_chat": (True, True), "parceldesk_staff": (True, True)}


def test_a_flood_is_held_against_its_own_address_whatever_it_claims_to_be(live):
    with live.client("127.0.0.2") as flooder, live.client("127.0.0.3") as neighbour:
        statuses = [
            flooder.post("/api/chat", json={"message": "hi"}, headers={"X-Forwarded-For": f"192.0.2.{n}"}).status_code
            for n in range(21)
        ]
        assert statuses == [200] * 20 + [429]
        assert neighbour.post("/api/chat", json={"message": "hi"}).status_code == 200


def test_the_page_goes_by_the_forwarded_address_too(live, chromium):
    forwarded = {"X-Forwarded-For": "192.0.2.200"}
    with chromium.new_context(extra_http_headers=forwarded) as browser:
        page = browser.new_page()
        page.goto(live.product.url)
        say(page, "hello")
        for _ in range(20):
            live.product.http.post("/api/chat", json={"message": "hi"}, headers=forwarded)
        settle(page)
        send(page, "hello again")
        expect(page.get_by_role("alert")).to_contain_text("a lot of messages")


def test_the_order_streams_through_while_the_carrier_is_still_being_asked(live):
    live.carrier.always("hang")
    ask = {"json": {"message": "Where is order 801? ann@example.com"}, "headers": {"Accept": "text/event-stream"}}
    with live.client("127.0.0.4") as http, http.stream("POST", "/api/chat", **ask) as response:
        chunks = response.iter_text()
        assert "event: turn" not in next(chunk for chunk in chunks if "event: order" in chunk)
        assert "event: turn" in "".join(chunks)
