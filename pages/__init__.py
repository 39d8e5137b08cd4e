"""The screens. A page lays things out and decides nothing."""
