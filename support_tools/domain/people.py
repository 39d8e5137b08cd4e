"""The people who work in the admin area."""

import unicodedata
from dataclasses import dataclass

UNNAMED_OWNER = "Owner"


@dataclass(frozen=True)
class Person:
    name: str
    is_owner: bool = False

    @property
    def first_name(self) -> str:
        """What shoppers see. It is empty until the owner has given their name."""
        return "" if self.name == UNNAMED_OWNER else self.name.split()[0]


def name_key(name: str) -> str:
    """The same for a name in any case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
