"""Taking in shoppers' messages, running their turns, and the work that goes on in the background."""
