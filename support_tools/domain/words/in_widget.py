"""What a shopper reads on the shop's own site, around the chat."""

from support_tools.domain.words.phrases import phrase

WIDGET = {
    "open": phrase("Chat with us"),
    "title": phrase("Support chat"),
    "close": phrase("Close the chat"),
    "connecting": phrase("Connecting…"),
    "reconnecting": phrase("We can't reach the chat right now. Reconnecting…"),
    "refused": phrase("Sorry, the chat isn't available on this page."),
    "expired": phrase("Your login has expired in this chat. Reload the page to return to your conversation."),
}
