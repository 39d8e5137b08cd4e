"""Email, out and in."""
