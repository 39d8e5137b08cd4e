"""The installed `parceldesk` command, run as its users run it, with nothing from this machine's environment."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx2

from tests.fakes.mail import free_port

COMMAND = Path(sys.executable).with_name("parceldesk")
PASSWORD = "open sesame"
HEADER = "order_number,email,placed_at,status,currency,total,item,quantity,postcode,carrier,tracking_number"
HUB = {"HF_HOME": str(Path.home() / ".cache/huggingface")} | {
    name: value for name, value in os.environ.items() if name.startswith(("HF_HOME", "HF_HUB_", "SSL_CERT_"))
}
"""What the hub's client needs to find the encoder, which is downloaded only once."""


def until(condition, seconds=20):
    """Wait for something that a server does in its own time."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return result


class Product:
    def __init__(self, folder, command=COMMAND, **environment):
        self.folder, self.command, self.port, self.process = Path(folder), command, free_port(), None
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / f"server-{self.port}.log"
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "PARCELDESK_DATA_DIR": str(self.folder / "data"),
            "PARCELDESK_ADMIN_PASSWORD": PASSWORD,
            **HUB,
        } | environment

    def run(self, *words, check=True):
        done = subprocess.run(
            [self.command, *map(str, words)], env=self.environment, cwd=self.folder, capture_output=True, text=True
        )
        assert "Traceback" not in done.stderr and not (check and done.returncode), done.stdout + done.stderr
        return done

    def stock(self, *rows):
        (self.folder / "orders.csv").write_text("\n".join([HEADER, *rows]))
        self.run("import", "orders.csv")
        return self

    def __enter__(self):
        self.http = httpx2.Client(base_url=self.url, trust_env=False, timeout=30)
        with self.log.open("a") as log:
            command = [self.command, "serve", "--port", str(self.port)]
            self.process = subprocess.Popen(command, env=self.environment, cwd=self.folder, stdout=log, stderr=log)
        until(self._ready, 60)
        return self

    def _ready(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx2.TransportError):
            return self.http.get("/healthz").status_code == 200

    def __exit__(self, *error):
        self.stop(signal.SIGKILL)
        self.http.close()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.wait(40)

    def post(self, message, conversation=None):
        return self.http.post("/api/chat", json={"message": message, "conversation": conversation})

    def say(self, message, conversation=None):
        return self.post(message, conversation).raise_for_status().json()

    def turns(self, conversation):
        return self.http.get(f"/api/conversations/{conversation}").raise_for_status().json()["turns"]
