"""Plain types in the shop's words. Nothing here does input or output."""
