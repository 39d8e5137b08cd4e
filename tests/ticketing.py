"""Tickets made by the real tools, with no dialogue in between, and staff to answer them."""

import itertools

from support_tools.chat import finishing, intake
from support_tools.domain.access import Customer
from support_tools.staff import inbox
from support_tools.staff.inbox import cases
from support_tools.store import conversations, threads, tickets, turns
from support_tools.tools import TOOLS
from support_tools.tools.runner import Runner
from support_tools.tools.visit import Visit

_serials = itertools.count()


class Chat:
    """One browser's conversation. Each message is a real turn, in which the test picks the tool."""

    def __init__(self, shop, order=None, *, code=False, client=None):
        """With an order, it has given the number and the email. With `code`, it has proved the address too."""
        self.shop, self.browser = shop, f"browser {next(_serials)}"
        self.client = client or self.browser
        self.id = shop.write(conversations.start, self.browser).id
        if order:
            visit = self.begin(f"order {order.number}")
            if code:
                visit.access.customer = Customer(email=order.email, proof="code")
            self.run(visit, "lookup_order", order_number=order.number, email=order.email)
            self.finish(visit)

    def begin(self, message):
        accepted = self.shop.write(intake.from_page, intake.Message(message, self.client), self.browser)
        services, _ = self.shop.wait(self.shop.desk.setup.parts)
        self.id = accepted.conversation.id
        return Visit(services, accepted.shop, accepted.conversation, self.client, accepted.turn, lambda event: None)

    def run(self, visit, tool, **arguments):
        return self.shop.wait(Runner(visit, TOOLS).run, tool, arguments)

    def finish(self, visit, outcome="open"):
        visit.turn.reply, visit.turn.outcome = "Noted.", outcome
        self.shop.write(finishing.finish, visit)

    def say(self, message, outcome="open"):
        self.finish(self.begin(message), outcome)

    def use(self, tool, message="yes", **arguments):
        visit = self.begin(message)
        result = self.run(visit, tool, **arguments)
        self.finish(visit, "answered" if tool == "check_requests" else "handed_over")
        return result

    def request(self, kind, order=None, note="Please help", **arguments):
        number = order and order.number
        return self.use("open_ticket", note, kind=kind, order_number=number, note=note, **arguments).reference

    @property
    def from_staff(self):
        return [turn.reply for turn in self.shop.read(turns.latest, self.id, 999) if turn.responder == "staff"]


def case(shop, reference):
    return shop.read(cases.case, reference)


def thread(shop, reference):
    return [(entry.kind, entry.text) for entry in case(shop, reference).entries]


def having_read(shop, reference, who="Kim Park"):
    return inbox.Act(who, reference, shop.read(threads.latest_id, shop.read(tickets.find, reference).id))


def reply(shop, reference, text, **options):
    shop.write(inbox.reply, having_read(shop, reference), text, can_mail=True, **options)
