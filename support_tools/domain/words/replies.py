"""What the built-in assistant says of what it found and did."""

from support_tools.domain.words.phrases import phrase, plural

# Apologies

SORRY = {
    "carrier": phrase("Sorry, I couldn't get live tracking from {carrier} just now."),
    "orders": phrase("Sorry, I couldn't reach our order system just now, so I wasn't able to check."),
    "mail": phrase("Sorry, I can't send email just now."),
}
SORRY_NOT_STORED = phrase("Sorry, I couldn't save that request just now.")
SORRY_ADDRESS_REFUSED = phrase("Sorry, we can't send email to that address.")
SORRY_UPSET = phrase("I'm really sorry. That isn't how it should go, and I'd like to put it right.")
SORRY_TO_HEAR = {
    "missing": phrase("I'm sorry it hasn't turned up."),
    "damaged": phrase("Oh no, I'm sorry about that."),
    "wrong_item": phrase("I'm sorry that isn't what you expected."),
}

# Orders

NO_MATCH = phrase(
    "I couldn't find order {number} with those details. Could you check the number, and the email address that you "
    "gave at checkout? If you didn't give one, send me the delivery postcode."
)
YOUR_ORDERS = phrase("Here are your latest orders:")
NO_ORDERS = phrase("I found no orders for your email address.")
IN_SEVERAL_PARCELS = plural("Order {number} comes in {count} parcel:", "Order {number} comes in {count} parcels:")
MORE_ON_THE_CARD = plural("The card shows {count} more.", "The card shows {count} more.")
PARCEL = phrase("Parcel {position}")
EXPECTED = phrase("expected on {day}")
CONTENTS = phrase("Order {number} has {items}.")
TOTAL = phrase("The total was {amount}.")
IN_ONE_PARCEL = phrase("It's all in one parcel.")
PACKING_UNKNOWN = plural(
    "It's in {count} parcel, and our records don't say what is in it.",
    "It's in {count} parcels, and our records don't say what is in which.",
)
ITEM_NOT_SHIPPED = phrase("{item}: that part of your order hasn't shipped yet.")
ESTIMATE = phrase("{carrier} expects to deliver it on {day}.")
LOOKS_NORMAL = phrase("Nothing looks wrong so far.")
LIKELY_TODAY = phrase("That usually means today.")
NO_ESTIMATE = phrase("There's no delivery date that I could give you.")
TRACKING_NUMBER = phrase("It was sent with {carrier}, and the tracking number is {number}.")
NO_TIME_OF_DAY = phrase("I can't see a time of day, though the tracking page of {carrier} may show a window.")
SIGNED_BY = phrase("{carrier} says that it was signed for by {name}.")
NO_SIGNATURE = phrase("{carrier} shows no signature for it.")
SIGNATURE = phrase(
    "I can't see whether it needs a signature or someone at home. The tracking page of {carrier} should tell you."
)
INSTRUCTIONS = phrase(
    "I have no way to reach the driver, but you can usually leave instructions on the tracking page of {carrier}."
)
WAITING_IN = phrase("It's waiting for pickup in {place}.")
PICKUP = phrase(
    "I can't see a pickup point's address, hours or rules, but the tracking page of {carrier} has them. "
    "Whoever collects a parcel usually needs an ID."
)
WITHOUT_AN_ORDER = {
    "pickup": phrase("I can't see a pickup point's address, hours or rules, but the carrier's tracking page has them."),
    "time_of_day": phrase("I can't see a time of day, though the carrier's tracking page may show a window."),
    "signature": phrase(
        "I can't see whether a parcel needs a signature or someone at home. The carrier's tracking page should say."
    ),
    "instructions": phrase(
        "I have no way to reach the driver, but you can usually leave instructions on the carrier's tracking page."
    ),
}

# Codes and limits

CODE_SENT = phrase(
    "If that address has orders with us, a code of {digits} digits is on its way to it. "
    "Please type the code here within {minutes} minutes."
)
CODE_SENT_FOR_ORDER = phrase(
    "To keep your order safe, I'm sending a code of {digits} digits to its email address. "
    "Please type the code here within {minutes} minutes."
)
DECLINED = {
    "wrong_code": phrase(
        "That code isn't right, or it has expired. Could you check it? "
        "If it is your order number, please write “order” before it."
    ),
    "paused": phrase("Too many tries didn't match, so I have to pause for up to 15 minutes to keep orders safe."),
    "too_many_codes": phrase("I've been asked for too many codes, so I have to wait up to 15 minutes to send more."),
    "too_many_requests": phrase("Our team has had several requests from you just now. Please try again in 15 minutes."),
    "no_address": phrase("That order has no email address, so I can't send emails about it."),
}

# Policies

POLICY = phrase("From our “{title}” policy: “{text}”")
POLICIES = phrase("From our policies: “{text}”")
CLOSEST_POLICY = phrase("The closest that I can find in our policies is: “{text}”")
# Translators: this is searched for in the shop's policies.
HOW_LONG_SHIPPING_TAKES = phrase("How long does delivery take?")

# Requests

REQUEST_NAMES = {
    "missing": phrase("Missing parcel"),
    "cancel": phrase("Cancellation"),
    "address": phrase("Address change"),
    "return": phrase("Return or exchange"),
    "damaged": phrase("Damaged item"),
    "wrong_item": phrase("Wrong item"),
    "refund": phrase("Refund or payment"),
    "change": phrase("Order change"),
    "question": phrase("Question"),
    "person": phrase("Talk to a person"),
}
TICKET_OPENED = phrase("Done, I've passed it to our team. Your reference is {reference}.")
PERSON_CALLED = phrase("Of course. I've asked someone from our team to join you, and your reference is {reference}.")
TICKET_KNOWN = phrase("I've added that to your request {reference} ({request}).")
ONLY_REQUESTED = phrase("Nothing changes until they confirm it.")
UNVERIFIED = phrase("They'll need to confirm that it's you first.")
TEAM_WILL_REPLY = {
    True: phrase("They'll reply {when}, here and by email."),
    False: phrase("They'll reply {when}, here in this chat."),
}
AS_SOON_AS_THEY_CAN = phrase("as soon as they can")
LEAVE_EMAIL = phrase("If you leave your email address, they can reach you there too.")
STATES = {
    "waiting": phrase(
        "Your request {reference} ({request}) is with our team, who haven't answered it yet. They'll reply {when}."
    ),
    "answered": phrase("Our team has replied to your request {reference} ({request})."),
    "closed": phrase("Our team has closed your request {reference} ({request})."),
    "withdrawn": phrase("Your request {reference} ({request}) was withdrawn."),
}
THEY_WROTE = phrase("They wrote: “{reply}”")
NO_REQUESTS = phrase("I can't find any such request with our team.")
WITHDRAWN = phrase(
    "All right, I've withdrawn your request {reference}. If our team had already acted on it, they'll tell you."
)
NOT_YOURS_TO_CHANGE = phrase(
    "I couldn't change that request from this chat. Please use the chat that you sent it from, or ask for a person."
)
WITH_STAFF = phrase("Your message has reached our team.")

# Promised emails

WATCHING = {
    "tracking_back": plural(
        "I'll email the address on order {number} once, if tracking is back within {count} day.",
        "I'll email the address on order {number} once, if tracking is back within {count} days.",
    ),
    "delivered": plural(
        "I'll email the address on order {number} once, if it's delivered within {count} day.",
        "I'll email the address on order {number} once, if it's delivered within {count} days.",
    ),
}
STOPPED = {
    True: phrase("Done. I won't send that email."),
    False: phrase("There's no email waiting to be sent for the orders in this chat."),
}
CANNOT_WATCH = phrase("I can't set up an email for this order, but here is the latest.")
