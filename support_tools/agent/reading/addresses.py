"""Postal addresses. One is always read back before it is sent, so a loose guess is safe."""

import re

from support_tools.agent.reading import shapes

LONGEST = 200
_END = re.compile(rf"[?!{shapes.STRUCK}]|(?<=\w{{5}})\.\s")
_TOWN = re.compile(r"(?:,?\s[A-ZÀ-Ý][\w'’-]+){0,3}")


def address_in(text: str, orders: tuple[str, ...], *, expected: bool) -> slice | None:
    """From where a street begins to the end of the address. If one is `expected`, any part of one will do."""
    starts = [street.start() for street in shapes.STREET.finditer(text)][-1:]
    if expected and not starts:
        starts = [
            part.start()
            for part in shapes.PART_OF_AN_ADDRESS.finditer(text)
            if not shapes.BEFORE_A_NUMBER.search(text, max(0, part.start() - 30), part.start())
            and not any(number in part[0] for number in orders)
        ]
    if not starts:
        return None
    address = _END.split(text[starts[0] : starts[0] + LONGEST])[0]
    if (postcode := shapes.POSTCODE.search(address, 1)) and (town := _TOWN.match(address, postcode.end())):
        address = address[: town.end()]
    return slice(starts[0], starts[0] + len(address))


def amended(known: str | None, given: str) -> str:
    """A new street replaces the address, and a new postcode the old one. Anything else, such as a flat, is added."""
    if known is None or shapes.STREET.search(given) or shapes.HOUSE_NUMBER.match(given):
        return given
    if shapes.POSTCODE.fullmatch(given) and (postcodes := shapes.POSTCODE.findall(known, 1)):
        return known.replace(postcodes[-1], given)
    return f"{known}, {given}" if len(known) < LONGEST else given
