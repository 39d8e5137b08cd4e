"""Postal addresses. One is always read back before it is sent, so a loose guess is safe."""

import re
from typing import Literal

from support_tools.agent.reading import shapes

LONGEST = 200
_END = re.compile(rf"[?!{shapes.STRUCK}]|,?\s(?:instead\sof|not|rather\sthan)\s", re.IGNORECASE)
_FULL_STOP = re.compile(r"(?<=\w{5})\.\s")
_TOWN = re.compile(r"(?:,?\s[A-ZÀ-Ý][\w'’-]+){0,3}")

Expecting = Literal["nothing", "a part", "the whole"]


def address_in(text: str, orders: tuple[str, ...], expecting: Expecting) -> slice | None:
    """From where a street begins to the end of the address. Where none does, it may be what we are `expecting`."""
    streets = [street.start() for street in shapes.STREET.finditer(text)]
    starts = [start for start in streets if not shapes.ends_before(shapes.BEFORE_A_MISTAKE, text, start)][-1:]
    if not starts and expecting == "the whole":
        starts = [0]
    elif not starts and expecting == "a part":
        starts = [
            part.start()
            for part in shapes.PART_OF_AN_ADDRESS.finditer(text)
            if not shapes.ends_before(shapes.BEFORE_A_NUMBER, text, part.start())
            and not any(each in part[0] for each in orders)
        ]
    if not starts:
        return None
    address = _END.split(text[starts[0] : starts[0] + LONGEST])[0]
    postcodes = [
        each
        for each in shapes.POSTCODE.finditer(address, 1)
        if not shapes.ends_before(shapes.BEFORE_A_NUMBER, address, each.start())
    ]
    if postcodes and (town := _TOWN.match(address, postcodes[0].end())):
        return slice(starts[0], starts[0] + town.end())
    return slice(starts[0], starts[0] + len(_FULL_STOP.split(address)[0]))


def amended(known: str | None, given: str) -> str:
    """A street or a postcode replaces the old one. A whole address replaces all, and anything else is added."""
    if known is None:
        return given
    if shapes.STREET.search(given) or shapes.HOUSE_NUMBER.match(given):
        is_street_alone = "," not in given and not shapes.POSTCODE.search(given, 1) and len(given.split()) <= 4
        return ",".join([given, *known.split(",")[1:]]) if is_street_alone else given
    if shapes.POSTCODE.fullmatch(given) and (postcodes := shapes.POSTCODE.findall(known, 1)):
        return known.replace(postcodes[-1], given)
    return f"{known}, {given}" if len(known) < LONGEST else given
