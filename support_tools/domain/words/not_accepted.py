"""What a shopper reads when a message can't be taken in, or its answer can't be saved."""

from support_tools.domain.words.phrases import phrase

BLANK = phrase("Please type a message.")
TOO_LONG = phrase("That message is too long. Please keep it under {limit} characters.")
TOO_FAST = phrase("That's a lot of messages at once. Please wait a moment and send it again.")
TURN_RUNNING = phrase("I'm still working on your last message. Please send this one when I've answered.")
CONVERSATION_FULL = phrase("This conversation has reached its limit. Please end it and start a new one.")
UNKNOWN_CONVERSATION = phrase("That conversation doesn't exist, or has closed.")
BUSY = phrase("Sorry, we're very busy right now. Please try again in a minute.")
STORE_DOWN = phrase(
    "Sorry, we can't reach our database right now, so the chat is unavailable. Please try again in a moment."
)
UNSAVED = phrase(
    "We're having trouble saving this conversation. This answer stands, but your next message may have to wait."
)
