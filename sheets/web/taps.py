"""What a button asks for: an action's name and its arguments, as in `move_entry?entry=a1&up=1`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Self
from urllib.parse import parse_qsl, urlencode

from pydantic import Field

from rules.core.fields import Id, Model

Key = Annotated[str, Field(pattern=r"^[a-z0-9_.-]{1,60}$")]  # of a sheet, a roll or a recipe
EntryId = Annotated[Id, Field(min_length=1)]
Serial = Annotated[int, Field(ge=0, le=2**63 - 1)]  # a row's number


class Arguments(Model):
    """An action declares its own as a subclass, named `Args`."""


@dataclass(frozen=True)
class Tap:
    slug: str
    args: Mapping[str, object]
    # The answers to what the page has asked, which any action's button may carry.
    confirmed: bool = False
    keep_mine: str = ""
    keep_theirs: str = ""
    # For the page's script: whether each of several quick taps counts.
    repeats: bool = False

    @classmethod
    def parse(cls, text: str) -> Self:
        slug, _, query = text.partition("?")
        args = dict(parse_qsl(query, keep_blank_values=True))
        confirmed, mine, theirs = (
            args.pop(k, "") for k in ("confirmed", "keep_mine", "keep_theirs")
        )
        return cls(slug, args, bool(confirmed), mine, theirs)

    def __str__(self) -> str:
        answers = {
            "confirmed": self.confirmed,
            "keep_mine": self.keep_mine,
            "keep_theirs": self.keep_theirs,
        }
        query = urlencode({**self.args, **{key: value for key, value in answers.items() if value}})
        return f"{self.slug}?{query}" if query else self.slug

    @property
    def id(self) -> str:
        return "-".join(map(str, ("do", self.slug, *self.args.values()))).replace(" ", "_")

    def confirm(self) -> Self:
        return replace(self, confirmed=True)
