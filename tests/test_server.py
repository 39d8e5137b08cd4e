"""The running product: its API, its commands, and being stopped at a bad moment."""

import json
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx2
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from support_tools.store import orders, tickets
from support_tools.store.database import open_database
from tests import postgres
from tests.fakes.carrier import FakeCarrier
from tests.fakes.claude import FakeClaude, say
from tests.product import HEADER, PASSWORD, Product, until

ASK = "Where is order 4521? My email is sam@example.com"
ROW = "801,ann@example.com,2026-12-20,shipped,USD,15.00,Kite,1,10001,UPS,1ZKITE0000000001"
ASK_REAL = "Where is order 801? ann@example.com"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Product(tmp_path_factory.mktemp("demo")) as product:
        yield product


@pytest.fixture
def carrier():
    with FakeCarrier() as fake:
        yield fake


@pytest.fixture
def real(tmp_path, carrier):
    return Product(tmp_path, PARCELDESK_CARRIER_URL=carrier.url, PARCELDESK_CARRIER_KEY="key")


def test_a_turn_streams_and_can_be_read_back(demo):
    demo.run("outage", "set", "carrier", "errors")
    stream = demo.http.post("/api/chat", json={"message": ASK}, headers={"Accept": "text/event-stream"}).text
    events = [[line.partition(": ")[2] for line in event.splitlines()] for event in stream.strip().split("\n\n")]
    assert [name for name, _ in events if name != "step"] == ["order", "order", "warning", "turn"]
    turn = json.loads(events[-1][1])
    assert turn["warnings"][0]["source"] == "carrier" and not {"calls", "rejection"} & turn.keys()
    assert "carrier  healthy" in demo.run("outage", "clear").stdout
    again = demo.say("try again", turn["conversation"])
    assert not again["warnings"] and demo.turns(turn["conversation"]) == [turn, again]
    assert "sam@example.com" not in demo.log.read_text() and '"event": "turn"' in demo.log.read_text()


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ('{"message": " \\u0000 "}', 422),
        ('{"message": 5}', 422),
        ('{"message": "\\ud83d"}', 422),
        ("[" * 5000, 422),
        (json.dumps({"message": "a" * 2001}), 422),
        (json.dumps({"message": "a" * 100_000}), 413),
        ('{"message": "hi", "conversation": "\\u0000"}', 404),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_a_json_error(demo, body, status):
    response = demo.http.post("/api/chat", content=body)
    assert response.status_code == status and response.json()["error"]


def test_no_route_of_streamlits_is_reached_but_those_listed(demo):
    for path in (
        "/_stcore/script-health-check",
        "/_stcore/a_future_route",
        "/auth/login",
        "/component/x",
        "/app/static/x",
    ):
        assert (demo.http.get(path).status_code, demo.http.get(path).text) == (404, "Not found")
    assert demo.http.get("/oauth2callback").text == demo.http.get("/").text
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{demo.port}/other", proxy=None)
    assert demo.http.get("/api/other").status_code == demo.http.get("/_stcore/metrics").status_code == 404
    assert demo.http.put("/_stcore/upload_file/session/file").status_code == 404
    assert demo.http.get("/_stcore/host-config").json()["allowedOrigins"] == []
    for path in ("/", "/?widget=1", "/admin"):
        assert demo.http.get(path).headers["content-security-policy"].endswith("frame-ancestors 'none'")
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{demo.port}/_stcore/stream", origin="http://elsewhere.invalid", proxy=None)


def test_cookies_are_secure_behind_https_and_a_login_from_another_site_is_refused(demo):
    https = {"X-Forwarded-Proto": "https"}
    login = demo.http.post("/staff/login", data={"password": PASSWORD}, headers=https)
    for response in (login, demo.http.get("/", headers=https)):
        assert "HttpOnly" in response.headers["set-cookie"] and "Secure" in response.headers["set-cookie"]
    foreign = demo.http.post(
        "/staff/login", data={"password": PASSWORD}, headers={"Origin": "http://elsewhere.invalid"}
    )
    assert foreign.status_code == 403


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PARCELDESK_DAILY_SPEND_USD", "lots"),
        ("PARCELDESK_SMTP_URL", "http://me:hunter2@x"),
        ("PARCELDESK_WIDGET_ORIGINS", "*"),
    ],
)
def test_a_bad_setting_is_one_line(tmp_path, name, value):
    done = Product(tmp_path, **{name: value}).run("serve", check=False)
    assert done.returncode and done.stderr.count("\n") == 1 and name in done.stderr and "hunter2" not in done.stderr


def test_one_bad_file_stops_all_and_leaves_the_demo_in_place(tmp_path):
    product = Product(tmp_path)
    (tmp_path / "good.csv").write_text(f"{HEADER}\n{ROW}")
    (tmp_path / "bad.csv").write_text(f"{HEADER}\n{ROW.replace('15.00', 'free')}")
    done = product.run("import", "good.csv", "bad.csv", check=False)
    assert done.returncode and "total" in done.stderr and not (tmp_path / "data").exists()
    assert "demo shop" in product.run("doctor").stdout
    product.run("import", "good.csv")
    assert "last updated" in product.run("doctor").stdout


def test_a_backup_taken_while_serving_restores_and_forgetting_leaves_no_bytes(real):
    data = real.folder / "data"
    with real.stock(ROW):
        turn = real.say(ASK_REAL)
        real.run("backup", "copy.db")
        assert real.run("backup", "copy.db", check=False).returncode
        assert "1 order(s) and 1 conversation(s)" in real.run("forget", "Ann@Example.com").stdout
        assert not any(b"ann@example.com" in file.read_bytes() for file in data.iterdir())
    data.rename(real.folder / "data.old")
    data.mkdir()
    shutil.copy(real.folder / "copy.db", data / "shop.db")
    with real:
        assert real.turns(turn["conversation"]) == [turn] and real.say(ASK_REAL)["orders"]


def test_a_postgresql_backup_restores(real, new_postgres):
    real.environment |= {"PARCELDESK_DATABASE_URL": new_postgres(), "PATH": str(postgres.programs())}
    real.stock(ROW).run("backup", "copy.dump")
    subprocess.run(
        [postgres.programs() / "pg_restore", "-d", url := new_postgres(), real.folder / "copy.dump"], check=True
    )
    with open_database(url) as database, database.reading() as db:
        assert orders.find(db, "801").email == "ann@example.com"


def test_sigterm_lets_a_turn_finish_even_with_nobody_listening(real, carrier):
    carrier.latency = 1.5
    with real.stock(ROW):
        conversation = real.say("hello")["conversation"]
        with suppress(httpx2.TimeoutException):
            real.http.post("/api/chat", json={"message": ASK_REAL, "conversation": conversation}, timeout=0.3)
        assert real.post("and now?", conversation).status_code == 409
        real.stop()
    with real:
        turn = real.turns(conversation)[1]
    assert "on its way" in turn["reply"] and not turn["warnings"]


def test_two_processes_serve_one_shop_and_one_is_killed(tmp_path, new_postgres):
    url = new_postgres()
    with FakeClaude() as claude, ThreadPoolExecutor() as pool:
        settings = {"PARCELDESK_DATABASE_URL": url, "ANTHROPIC_API_KEY": "key", "ANTHROPIC_BASE_URL": claude.url}
        doomed, survivor = both = [Product(tmp_path, **settings) for _ in range(2)]
        try:
            list(pool.map(Product.__enter__, both))  # Both migrate the empty database at once.
            doomed.stock(ROW)
            conversation = doomed.say(ASK_REAL)["conversation"]
            assert survivor.say("Where is order 801 now?", conversation)["orders"]
            claude.always("silent")
            pool.submit(doomed.post, "I want a person", conversation)
            until(lambda: len(claude.requests) == 3)
            doomed.stop(signal.SIGKILL)
            assert survivor.post("hello?", conversation).status_code == 409
            interrupted = until(lambda: (turn := survivor.turns(conversation)[2])["reply"] and turn)
            assert (interrupted["message"], interrupted["warnings"][0]["source"]) == ("I want a person", "agent")
            claude.always(say("Happy to help."))
            assert survivor.say("try again", conversation)["tickets"]
        finally:
            for product in both:
                product.__exit__()
    with open_database(url) as database, database.reading() as db:
        assert tickets.counts(db) == {"waiting": 1}


def test_an_import_killed_halfway_says_so_and_running_it_again_completes_it(tmp_path):
    product = Product(tmp_path)
    rows = (f"{n},a@example.com,2026-12-20,processing,USD,1.00,Kite,1,,," for n in range(20_000))
    (tmp_path / "orders.csv").write_text("\n".join([HEADER, *rows]))
    with open_database(Path(product.environment["PARCELDESK_DATA_DIR"], "shop.db")) as database:

        def count():
            with database.reading() as db:
                return orders.count(db)

        with subprocess.Popen([product.command, "import", "orders.csv"], env=product.environment, cwd=tmp_path) as job:
            until(count)
            job.kill()
        assert count() < 20_000 and "interrupted" in product.run("doctor", check=False).stdout
        product.run("import", "orders.csv")
        assert count() == 20_000 and "interrupted" not in product.run("doctor").stdout


def test_the_drill_command_prints_every_cell(tmp_path):
    cells = json.loads(Product(tmp_path).run("drill", "--json").stdout)
    assert len(cells) == 121 and not any(cell["misses"] for cell in cells) and not (tmp_path / "data").exists()
