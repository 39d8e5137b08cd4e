"""The shop's orders: reading them, and bringing them in from files and shop systems."""
