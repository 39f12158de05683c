"""How a revision came about, beside what it changed."""

from rules.core.changes import Change


class Created(Change):
    kind = "created"
    words = "Created"


class Copied(Change):
    kind = "copied"
    words = "Copied from {original}"

    original: str


class Swapped(Change):
    kind = "swapped"
    words = "Swapped two scores"


class Undone(Change):
    kind = "edit_undone"
    words = "Undone"


class Restored(Change):
    kind = "restored"

    number: int
    without_portrait: bool = False

    def __str__(self) -> str:
        but = ", but for its portrait, which is no longer kept" if self.without_portrait else ""
        return f"Restored revision {self.number}{but}"
