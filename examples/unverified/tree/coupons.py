"""Discount codes."""

CODES = {"WELCOME": 10, "LOYAL": 15}


def discount(code):
    """Return the percentage that a code takes off."""
    return CODES.get(code.strip().upper(), 0)
