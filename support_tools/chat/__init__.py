"""The shopper's door: messages come in, turns run, and background work keeps promises."""
