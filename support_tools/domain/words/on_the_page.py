"""What the chat page says around the conversation: progress, warnings and its own labels."""

from support_tools.domain.words.phrases import phrase

# Progress

ONE_MOMENT = phrase("One moment")
LOOKING_UP = phrase("Looking up your order")
CHECKING = phrase("Checking with {carrier}")
CHECKING_AGAIN = phrase("Checking with {carrier}… trying again")
READING_POLICIES = phrase("Reading our policies")
TELLING_STAFF = phrase("Passing this to our team")
NOTING_EMAILS = phrase("Updating your emails")
SENDING_CODE = phrase("Sending a code")
CHECKING_CODE = phrase("Checking your code")
WRITING = phrase("Writing a reply")

# Warnings: what failed, what is still known, and what the shopper can do

CARRIER_DOWN = phrase(
    "We couldn't get live tracking from {carrier}. Your order details are unaffected. Please try again in a moment."
)
CARRIER_DOWN_OLD_SCAN = phrase(
    "We couldn't get live tracking from {carrier}. What you see is the last known scan, which may be old. "
    "Please try again in a moment."
)
MODEL_DOWN = phrase(
    "Our AI model didn't answer, so the built-in assistant stepped in. "
    "Order details come from the same records. You can carry on, or try again."
)
WARNINGS = {
    "orders": phrase(
        "We couldn't reach our order system. This doesn't mean anything is wrong with your order. "
        "Please try again in a moment."
    ),
    "mail": phrase(
        "We can't send email right now, so nothing was sent. Please try again in a moment, or ask for a person."
    ),
    "model": MODEL_DOWN,
    "agent": phrase(
        "One step of this answer didn't work, so it may be incomplete. "
        "Any order details shown are from our records. Please try again, or ask for a person."
    ),
}
ADDRESS_REFUSED = phrase("We can't send email to that address, so nothing was sent. Our team can still help you here.")
NOT_STORED = phrase("We couldn't confirm that your request was saved. Please try again in a moment.")
OVER_LIMIT = phrase(
    "The AI model reached one of its limits, so the built-in assistant stepped in. "
    "Order details come from the same records. You can carry on, or ask for a person."
)
INTERRUPTED = phrase("This answer was interrupted on our side. Your message was saved. Please try again.")
INTERRUPTED_REPLY = phrase("Sorry, I was cut off before I could answer that. Shall I try again?")
PAGE_BROKE = phrase("Sorry, something went wrong on our side. Your conversation is saved.")

# The page

PAGE_TITLE = phrase("{shop} support")
SUBTITLE = phrase("Order help")
DEMO = phrase("Demo shop. Orders, tracking and email are simulated.")
INTRODUCTION = phrase("Hi! I'm the AI assistant of {shop}.")
GREETING = phrase("I can track your order, answer questions, or put you through to our team.")
PLACEHOLDER = phrase("Ask about your order")
SEND = phrase("Send message")
RATE = phrase("Rate this answer")
HELPFUL = phrase("Helpful")
NOT_HELPFUL = phrase("Not helpful")
SHOW_EARLIER = phrase("Show earlier messages")
SHOPPER = phrase("You:")
RESPONDERS = {"claude": phrase("AI assistant"), "builtin": phrase("Built-in assistant"), "staff": phrase("Our team")}
STAFF_BY_NAME = phrase("{name} from our team")
STAFF_AWAITED = phrase("Our team has your request and will reply {when}.")
STAFF_PRESENT = phrase("You're talking to a person from our team.")
WAITING_TO_SEND = phrase("Waiting for the answer above")
NOT_SENT = phrase("Not sent. {reason}")
END_CHAT = phrase("End chat")
BEFORE_ENDING = phrase("Your request stays open, and our team's reply will appear here, in this browser.")
END_ANYWAY = phrase("End it anyway")
KEEP_CHATTING = phrase("Keep chatting")
