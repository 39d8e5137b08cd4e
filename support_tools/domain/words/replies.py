"""What the assistant says."""

from support_tools.domain.reading import Cue
from support_tools.domain.words.phrases import Soon

WHERE_TO_LOOK = (
    "I'm sorry it hasn't turned up. It's worth checking around your doors, your mailbox or mail room, "
    "and with neighbours or anyone else at home."
)

# Progress

LOOKING_UP = "Looking up your order"
CHECKING = Soon("Checking with {carrier}")
CHECKING_AGAIN = Soon("Checking with {carrier}… trying again")
READING_POLICIES = "Reading our policies"
TELLING_STAFF = Soon("Passing this to our team")
NOTING_EMAILS = Soon("Updating your emails")
SENDING_CODE = Soon("Sending a code")
CHECKING_CODE = Soon("Checking your code")
WRITING = Soon("Writing a reply")

# Warnings: what failed, what is still known, what the shopper can do

CARRIER_DOWN = "We couldn't get live tracking from {carrier}. {known} Please try again in a moment."
STILL_KNOWN = {
    True: "What you see is the last known scan, which may be old.",
    False: "Your order details are unaffected.",
}
MODEL_DOWN = Soon(
    "Our AI model didn't answer, so the built-in assistant stepped in. "
    "Order details come from the same records. You can carry on, or try again."
)
WARNINGS = {
    "orders": "We couldn't reach our order system. This doesn't mean anything is wrong with your order. "
    "Please try again in a moment.",
    "mail": "We can't send email right now, so nothing was sent. Please try again in a moment, or ask for a person.",
    "model": MODEL_DOWN,
    "agent": "One step of this answer didn't work, so it may be incomplete. "
    "Any order details shown are from our records. Please try again, or ask for a person.",
}
NOT_STORED = "We couldn't confirm that your request was saved. Please try again in a moment."
OVER_LIMIT = Soon(
    "The AI model reached one of its limits, so the built-in assistant stepped in. "
    "Order details come from the same records. You can carry on, or ask for a person."
)
INTERRUPTED = Soon("This answer was interrupted on our side. Your message was saved. Please try again.")
INTERRUPTED_REPLY = Soon("Sorry, I was cut off before I could answer that. Shall I try again?")

# The built-in responder

SORRY = {
    "carrier": "Sorry, I couldn't get live tracking from {carrier} just now.",
    "orders": "Sorry, I couldn't reach our order system just now, so I wasn't able to check.",
    "mail": "Sorry, I can't send email just now.",
}
SORRY_NOT_STORED = "Sorry, I couldn't save that request just now."
NO_MATCH = (
    "I couldn't find order {number} with those details. Please check the number, and use the email address "
    "that you gave at checkout. If you didn't give one, send me the delivery postcode."
)
DECLINED = {
    "needs_proof": "What's the email address on the order? If it has none, the delivery postcode will do.",
    "needs_email": "What email address did you order with?",
    "needs_code": "To protect your order, an address change needs a code that we email to you.",
    "wrong_code": "That code isn't right, or it has expired. Please check it, or say “try again” for a new one. "
    "If it is an order number, write “order” before it.",
    "paused": "Too many of those didn't match, so I have to pause for up to 15 minutes to keep orders safe.",
    "too_many_codes": "I've been asked for too many codes, so I have to wait for up to 15 minutes before sending more.",
    "no_address": "That order has no email address, so I can't send emails about it.",
}
CODE_SENT = (
    "If that address has orders with us, a {digits}-digit code is on its way to it. "
    "Type the code here within {minutes} minutes."
)
CODE_SENT_FOR_ORDER = (
    "To keep your order safe, I'm sending a {digits}-digit code to its email address. "
    "Type the code here within {minutes} minutes."
)
YOUR_ORDERS = "Here are your latest orders:"
ORDER_LINE = "• {number}: {items}, placed {day} ({status})"
NO_ORDERS = "I found no orders for your email address."
POLICY = "From our “{title}” policy:\n“{text}”"
NO_POLICY = "Nothing in our policies covers that, and I'd rather not guess."
REQUESTS = {
    "person": "request to talk to a person",
    "cancel": "cancellation request",
    "address": "request to change the address",
    "return": "return request",
    "missing": "report of a missing parcel",
    "damaged": "report of a damaged parcel",
}
TICKET_OPENED = "I've passed your {request}{order} to our team. Your reference is {reference}."
TICKET_KNOWN = "Our team has your {request}{order}, and I've added this to it. Your reference is {reference}."
FOR_ORDER = " for order {number}"
ONLY_REQUESTED = "Nothing changes until they confirm it."
UNVERIFIED = "They'll need to confirm that it's you first."
TEAM_WILL_REPLY = {True: "They'll reply {when}, here and by email.", False: "They'll reply {when}, here in this chat."}
LEAVE_EMAIL = "If you leave your email address, our team can reach you there too."
WATCHING = {
    "tracking_back": "I'll email the address on order {number} once, if tracking is back within {days} days.",
    "delivered": "I'll email the address on order {number} once, if it's delivered within {days} days.",
}
STOPPED = {
    True: "Done. I won't send that email.",
    False: "There's no email waiting to be sent for the orders in this chat.",
}
NO_MAIL = "I can't send emails from this chat."
NO_MAIL_FOR_CODE = "Your order number is in your order confirmation. I can't find an order without it."
NOTHING_TO_WATCH = "There's no delivery that I can follow for it, so I haven't set up an email."
TRACKING_WORKS = "Tracking is working now, so that's the latest, and I haven't set up an email."
STOP_NEEDS_ORDER = "Please send me the order number and its email address first, then ask me again."
NOTHING_TO_CHANGE = "That order is no longer active, so there's nothing to change."

ASK_NUMBER_AND_EMAIL = "I can help with that. What's your order number, and the email address you ordered with?"
ASK_NUMBER = "What's your order number? It's in your order confirmation."
ASK_WHICH = "Which one is it?"
ASK_ADDRESS = "What's the full new address?"
ASK_CODE = "Please type the code from the email, or say “try again” for a new one."
GETTING_NOWHERE = "I can't go further without that, but a person may be able to."
ONE_AT_A_TIME = "I'll take them one at a time, to be sure. Which order is this for?"
READ_BACK = "I have the new address as “{address}”."
ALREADY_SHIPPED = "It may be too late to change, since it has shipped."
OFFERS = {
    "person": "Would you like me to pass this to our team?",
    "cancel": "I can't cancel an order myself. Shall I send our team a cancellation request{order}?",
    "address": "I can't change an address myself. Shall I send our team the request{order}?",
    "return": "Shall I send our team a return request{order}?",
    "missing": "Shall I open a claim{order} with our team?",
    "damaged": "I'm sorry about that. Shall I report the damage{order} to our team?",
    "tracking_back": "Would you like an email when tracking is back?",
    "retry": "Shall I try again?",
}
SMALL_TALK: dict[Cue, str] = {
    "who": "I'm an automated assistant, not a person. You can ask for a person at any time.",
    "no": "No problem. Is there anything else I can do?",
    "thanks": "You're welcome! I'm here if you need anything else.",
    "greeting": "Hello! I can track an order, answer questions about shipping and returns, or get you a person.",
    "yes": "What would you like me to do?",
}
WHAT_NEXT = "What else can I do for you?"
NOT_UNDERSTOOD = (
    "Sorry, I didn't understand that. I can track an order, pass on a cancellation, return or address change, "
    "or get you a person.",
    "I'm sorry, that's beyond me, but a person can help.",
    "I still can't make that out, sorry.",
)
WITH_STAFF = Soon("Your message has reached our team.")

# What the shopper can tap. Each is sent as a message, so each has to be understood as one.

TAP_TRACK = "Where is my order?"
TAP_ORDER = "Where is order {number}?"
TAP_PICK = "Order {number}"
TAP_RETRY = Soon("Try again")
TAP_PERSON = Soon("Talk to a person")
TAP_YES, TAP_NO = "Yes, please", "No, thanks"
TAP_NO_NUMBER = Soon("I don't have my order number")
TAP_MY_ORDERS = "Show my orders"
TAP_WATCH_TRACKING = Soon("Email me when tracking is back")
TAP_WATCH_DELIVERY = Soon("Email me when it's delivered")
TAP_STOP = "Stop the emails"
TAP_MISSING = "Report a missing parcel"
TAP_POLICY = "What is your return policy?"
TAP_CHOICES = (TAP_TRACK, "Cancel an order", "Return an item", "Change my address", TAP_PERSON)

# The page

INTRODUCTION = "Hi! I'm the AI assistant of {shop}."
PLACEHOLDER = "Ask about your order"
SHOW_EARLIER = "Show earlier messages"
END_CHAT = "End chat"
RESPONDERS = {"claude": "AI assistant", "builtin": "Built-in assistant", "staff": "Our team"}
STAFF_AWAITED = "Our team has your request and will reply {when}. I can still track a parcel for you meanwhile."
STAFF_PRESENT = "You're talking to a person from our team."
WAITING_TO_SEND = "Waiting for the answer above"
PAGE_BROKE = Soon("Sorry, something went wrong on our side. Your conversation is saved.")
DEMO = "Demo shop. Orders, tracking and email are simulated."
