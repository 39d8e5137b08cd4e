"""A real SMTP server on loopback."""

import email
import email.policy
import socket

from aiosmtpd.controller import Controller


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class MailServer:
    def __init__(self):
        self.port, self.received, self._controller = free_port(), [], None
        self.refuses = lambda: False
        self.url = f"smtp://127.0.0.1:{self.port}"

    def to(self, address):
        return [message for message in self.received if message["To"] == address]

    def start(self):
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="mail.test")
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    async def handle_DATA(self, server, session, envelope):
        if self.refuses():
            return "451 Try later"
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"
