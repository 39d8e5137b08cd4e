"""A real SMTP server on loopback."""

import asyncio
import email
import email.policy
import socket

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class MailServer:
    """`options` are aiosmtpd's. With a `login`, a user and a password, it takes mail from nobody else."""

    def __init__(self, login=None, **options):
        self.port, self.received, self._controller = free_port(), [], None
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.refuses = lambda: False
        self.answers = {}
        """What it says, in place of "250 OK", to a recipient, "from" a sender, or "DATA". It may be "silence"."""
        self.offered = []
        """Each recipient that it was asked to take."""
        self._login, self._options = login, options

    def to(self, address):
        return [message for message in self.received if message["To"] == address]

    def start(self):
        options = self._options | ({"authenticator": self._authenticate} if self._login else {})
        self._controller = Controller(self, "127.0.0.1", self.port, server_hostname="mail.test", **options)
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    def _authenticate(self, server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login.decode(), given.password.decode()) == self._login, handled=False)

    async def _answer(self, question):
        if self.answers.get(question) == "silence":
            await asyncio.Event().wait()
        return self.answers.get(question, "250 OK")

    async def handle_MAIL(self, server, session, envelope, address, options):
        if self._login and not session.authenticated:
            return "530 Log in first"
        envelope.mail_from = address
        return await self._answer(f"from {address}")

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.offered.append(address)
        envelope.rcpt_tos.append(address)
        return await self._answer(address)

    async def handle_DATA(self, server, session, envelope):
        answer = "451 Try later" if self.refuses() else await self._answer("DATA")
        if answer == "250 OK":
            self.received.append(email.message_from_string(envelope.content.decode(), policy=email.policy.default))
        return answer
