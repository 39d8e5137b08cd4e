"""A Dovecot of the tests' own, on loopback, and mail as shoppers' programs write it."""

import grp
import imaplib
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager, suppress
from email.message import EmailMessage
from email.utils import make_msgid
from pathlib import Path

import trustme

from tests.fakes.mail import free_port
from tests.product import until

PASSWORD = "letterbox"
CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
auth_failure_delay = 0
mail_fsync = never
mail_location = maildir:~/mail
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


def program():
    return shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin")


@contextmanager
def server():
    """Yields a function that makes an empty mailbox."""
    account = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())  # Never root.
    names = {"user": account.pw_name, "group": grp.getgrgid(account.pw_gid).gr_name, "password": PASSWORD}
    port, tls_port, authority = free_port(), free_port(), trustme.CA()
    with tempfile.TemporaryDirectory() as folder:
        shutil.chown(folder, account.pw_name)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(f"{folder}/server.pem")
        authority.cert_pem.write_to_path(f"{folder}/authority.pem")
        Path(folder, "conf").write_text(CONFIG.format(folder=folder, port=port, tls_port=tls_port, **names))
        with subprocess.Popen([program(), "-F", "-c", f"{folder}/conf"]) as process:
            try:
                until(lambda: _listens(port))
                yield lambda: Account(port, tls_port, f"{folder}/authority.pem")
            finally:
                process.terminate()


def _listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


class Account:
    def __init__(self, port, tls_port, authority):
        self.port, self.user, self.authority = port, uuid.uuid4().hex, authority
        self.url = f"imap://{self.user}:{PASSWORD}@127.0.0.1:{port}"
        self.tls_url = f"imaps://{self.user}:{PASSWORD}@127.0.0.1:{tls_port}"

    @contextmanager
    def client(self):
        with imaplib.IMAP4("127.0.0.1", self.port) as client:
            client.login(self.user, PASSWORD)
            yield client

    def deliver(self, *mails, folder="INBOX", flags=None, at=None):
        with self.client() as client:
            for mail in mails:
                assert client.append(folder, flags, at, bytes(mail))[0] == "OK"

    def search(self, criteria):
        with self.client() as client:
            client.select(readonly=True)
            return client.search(None, criteria)[1][0].split()


def written(text, sender="ida@example.com", *, subject="A question", answering=None, subtype="plain", **headers):
    mail = EmailMessage()
    mail["From"], mail["Subject"], mail["Message-ID"] = sender, subject, make_msgid(domain="example.com")
    if answering:
        mail["In-Reply-To"] = answering["Message-ID"]
        mail["References"] = f"{answering['References'] or ''} {answering['Message-ID']}"
    for name, value in headers.items():
        mail[name.replace("_", "-")] = value
    mail.set_content(text, subtype=subtype)
    return mail


def report(mail, action):
    """A mail server's report on a mail, as in RFC 3464."""
    return f"""From: Mail Delivery System <MAILER-DAEMON@example.com>
Message-ID: {make_msgid(domain="example.com")}
Content-Type: multipart/report; report-type=delivery-status; boundary=part

--part

About your mail.
--part
Content-Type: message/delivery-status

Reporting-MTA: dns; example.com

Final-Recipient: rfc822; {mail["To"]}
Action: {action}
Status: 5.1.1
Diagnostic-Code: smtp; 550 5.1.1 No such user

--part
Content-Type: text/rfc822-headers

Message-ID: {mail["Message-ID"]}

--part--
""".encode()
