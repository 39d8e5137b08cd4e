"""What a chat is told about a reply that it may not read."""

from support_tools.domain.words.phrases import phrase

REPLIED_ELSEWHERE = phrase(
    "Our team has replied to {reference}. To keep the order safe, the reply went only to where you were verified: "
    "your email or your other chat."
)
