"""What a shopper reads in our email."""

from support_tools.domain.words.phrases import phrase

CODE_MAIL = (
    phrase("Your {shop} code"),
    phrase(
        "Your code is {code}.\n\nType it into the chat within {minutes} minutes. If you didn't ask for it, ignore this "
        "email, and don't give the code to anyone."
    ),
)
WATCH_SUBJECT = phrase("An update on your {shop} order {number}")
WATCH_ENDING = phrase("You asked for this one email in our chat. There won't be another unless you ask.")
REPLY_WAITING = phrase("Our team has answered. Please open our chat to read the reply.")
REPLY_SUBJECT = phrase("{shop} replied ({reference})")
RECEIPT_SUBJECT = phrase("{shop} has your request ({reference})")
RECEIPT = phrase("Our team has your request, and will reply to this address. Your reference is {reference}.")
RECEIPT_FOR_ORDER = phrase(
    "Our team has your request about order {number}, and will reply to this address. Your reference is {reference}."
)
REFUSAL_SUBJECT = phrase("{shop} couldn't add your attachment ({reference})")
ATTACHMENT_REFUSED = phrase("Our team has your message, but not everything that you attached to it.")
ANSWER_BY_MAIL = phrase("To write to our team, just reply to this email.")
ANSWER_IN_CHAT = phrase("To write to our team, please use the chat on our website. Don't reply to this email.")
