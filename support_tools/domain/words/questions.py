"""What the built-in assistant asks and offers, and what the shopper can tap."""

from support_tools.domain.reading import Intent
from support_tools.domain.words.phrases import Phrase, phrase

# What is missing

ASK_NUMBER_AND_EMAIL = phrase("Let's find your order. What's its number, and the email address that you ordered with?")
ASK = {
    "number": phrase("What's your order number? It's in your order confirmation."),
    "proof": phrase("Thanks. What's the email address on the order? If it has none, the delivery postcode will do."),
    "email": phrase("No problem, I can find it with a code. What email address did you order with?"),
    "code": phrase("Please type the code from the email. I can also send a new one."),
    "address": phrase("What's the full new address?"),
    "which": phrase("Which order is it?"),
    "retry": phrase("Shall I try again?"),
}
CHECK_EMAIL = phrase("That email address doesn't look quite right. Please check that address, and send it again.")
NUMBER_IS_IN_THE_CONFIRMATION = phrase(
    "The number is in your order confirmation, and I can't find an order without it."
)
CANNOT_OPEN_THE_ORDER = phrase(
    "No problem. I can only open an order with its email address, but a tracking number is enough to follow the parcel."
)

# Proposals

OFFERS = {
    "missing": phrase("Shall I open a claim for order {order}, so that our team can look into it?"),
    "cancel": phrase("Shall I ask our team to cancel order {order}?"),
    "address": phrase("Shall I ask our team to change the address of order {order}?"),
    "return": phrase("Shall I ask our team to arrange a return or exchange for order {order}?"),
    "damaged": phrase("Shall I report the damage on order {order}, so that our team can put it right?"),
    "wrong_item": phrase("Shall I report the mistake on order {order}, so that our team can put it right?"),
    "refund": phrase("Shall I ask our team to look into the payment or refund for order {order}?"),
    "change": phrase("Shall I ask our team to make that change to order {order}?"),
    "question": phrase("Shall I ask our team about order {order} for you?"),
    "person": phrase("Shall I get a person from our team for you?"),
    "tracking_back": phrase("Would you like an email when tracking is back?"),
}
OFFER_AGAIN = phrase("Shall I still pass your question on to our team?")
OFFER_WITHOUT_ORDER = phrase("Shall I pass this on to our team?")
OFFER_UNVERIFIED = phrase("Our team can still help, once they've confirmed who you are. Shall I pass this on to them?")
REFUND_WITHOUT_ORDER = phrase(
    "Our team handles payments and refunds. Shall I pass this on to them? "
    "If you send me the order number and its email address first, I'll attach the order."
)
READ_BACK = phrase("I have the new address as “{address}”.")
CODE_OR_WITHOUT = phrase(
    "With the code, our team can act on it at once. If you can't get it, shall I send the request without?"
)
WITHOUT_THE_CODE = phrase("No problem. We can go on without the code.")
WHERE_TO_LOOK = phrase("It's worth a look around your doors and mailbox, and a word with your neighbours.")
MAY_BE_TOO_LATE = phrase("It has already shipped, so it may be too late, but our team can try.")
DELIVERED_SO_RETURN = phrase("It has already been delivered, so it can't be cancelled, but you can ask to return it.")
DELIVERED_SO_CLAIM = phrase("It has already been delivered, so the address can't be changed any more.")
TURNED_BACK_SO_CLAIM = phrase("It's on its way back to us, so our team would have to send it again.")
SHIPPED_SO_EXCHANGE = phrase("It has already shipped, so it can't be changed, but you can ask for an exchange.")
UNSHIPPED_SO_CANCEL = phrase("It hasn't shipped yet, so there's nothing to return, but it may still be cancelled.")
UNSHIPPED_SO_CHANGE = phrase("It hasn't shipped yet, so it may still be changed.")
NOT_SHIPPED_YET = phrase("By our records, that order hasn't shipped yet.")
NO_LONGER_ACTIVE = phrase("That order has already been cancelled or refunded.")
WHAT_A_YES_DOES = phrase(
    "A yes only sends our team your request, with what you wrote. They'll answer that too, and you can withdraw it."
)
ILL_INCLUDE_THAT = phrase("Thanks, I'll include that.")
NOT_SENT_YET = phrase("You're welcome. I haven't sent your request yet.")
NOTHING_SENT = phrase("All right, I haven't sent anything. Is there anything else I can do?")
NOTHING_CANCELLED = phrase("Don't worry, nothing is being cancelled.")
NOTHING_TO_WITHDRAW = phrase("All right. There's no such request open, so everything stays as it is.")
NOT_OVERDUE = phrase("So it doesn't look lost. If you'd still like our team to look into it, just tell me.")
NO_RUSH = phrase("No rush, and I haven't sent anything. Just tell me when you've decided.")

# What we can't answer

CANNOT_ANSWER = phrase("That's one for our team, and I'd rather not guess. Shall I pass your question on to them?")
PASS_ON_REMARK = phrase("Thanks for telling me. Shall I pass that on to our team?")
PASS_ON_ANYWAY = phrase("If that doesn't cover it, shall I pass your question on to our team?")
TEAM_CAN_ANSWER_TOO = phrase("Our team can answer that along with your request.")
BACK_TO_THE_REQUEST = phrase("I'm not sure about that, so let me come back to your request.")
UNSURE = phrase("I want to get this right. Is it one of these, or shall I pass your message on to our team?")
OFF_TOPIC = phrase(
    "I'm here for orders, deliveries and returns. If it's something else for our team, shall I pass it on?"
)

# Small talk

ALL_RIGHT = phrase("All right. I'm here if you need anything else.")
WHAT_NEXT = phrase("What can I do for you?")
WHO = phrase("I'm an automated assistant, not a person. You can ask for a person at any time.")
PHOTOS = phrase("You can add photos here once our team has your report of a damaged or wrong item.")
PHOTOS_BELOW = phrase("Yes, please. You can add them with the button below, and our team will see them.")
TEAM_WILL_SEE_IT = phrase("Thanks. Our team will see that with your request.")
SMALL_TALK: dict[Intent, Phrase] = {
    "thanks": phrase("You're welcome! I'm here if you need anything else."),
    "yes": phrase("Is there anything else that I can do for you?"),
    "greeting": phrase("Hello! What can I do for you today?"),
    "help": phrase("Of course. I can track an order, answer questions or get you a person. What's the matter?"),
    "aside": phrase("Thanks for telling me. What would you like me to do?"),
    "details": phrase("Thanks. What can I do for you?"),
}

# Buttons

TAPS: dict[Intent, Phrase] = {
    "yes": phrase("Yes, please"),
    "no": phrase("No, thanks"),
    "retry": phrase("Try again"),
    "person": phrase("Talk to a person"),
    "question": phrase("Ask our team"),
    "no_number": phrase("I don't have my order number"),
    "no_email": phrase("I don't have that email"),
    "my_orders": phrase("Show my orders"),
    "watch_tracking": phrase("Email me when tracking is back"),
    "watch_delivery": phrase("Email me when it's delivered"),
    "stop_watching": phrase("Stop the emails"),
    "status": phrase("Where is my order?"),
    "when": phrase("When will it arrive?"),
    "tracking": phrase("What's the tracking number?"),
    "contents": phrase("What's in my order?"),
    "missing": phrase("Report a missing parcel"),
    "cancel": phrase("Cancel an order"),
    "address": phrase("Change my address"),
    "return": phrase("Return an item"),
    "damaged": phrase("Report a damaged item"),
    "wrong_item": phrase("Report a wrong item"),
    "refund": phrase("Ask about a refund or charge"),
    "change": phrase("Change my order"),
    "my_request": phrase("Any news on my request?"),
    "withdraw": phrase("Withdraw my request"),
}
TAP_ORDER = phrase("Order {number}")
WHERE_IS_ORDER = phrase("Where is order {number}?")
WHERE_IS_MY_ORDER = phrase("Where is order {number}? My email is {email}")
TAP_SEND = phrase("Send to our team: {request}")
TAP_POLICY = phrase("What is your return policy?")
TAP_NEW_CODE = phrase("Send a new code")
TAP_NO_CODE = phrase("I can't get the code")
TAP_CODE_INSTEAD = phrase("Email me a code instead")
TAP_RETRY, TAP_PERSON, TAP_NO_NUMBER = TAPS["retry"], TAPS["person"], TAPS["no_number"]
TAP_WATCH_TRACKING, TAP_WATCH_DELIVERY = TAPS["watch_tracking"], TAPS["watch_delivery"]
