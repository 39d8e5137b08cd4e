"""Reasons not to accept a message. Each one's text is for the shopper."""


class Refused(Exception):
    """The message was not accepted, and nothing was stored."""


class BadMessage(Refused):
    pass


class UnknownConversation(Refused):
    pass


class TurnRunning(Refused):
    pass


class TooMany(Refused):
    """Too many messages, from one address or in one conversation."""


class Unavailable(Refused):
    """The server is full, or its database is down."""
