from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(ValueError):
    """Something that cannot be done, with a sentence for the player and the field to blame."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field

    def on_screen(self, beside_field: bool = False) -> str:
        return str(self)


class InvalidValue(Refusal):
    """Its message names a place in a file. On screen, the field's label stands in for that."""

    def __init__(self, message: str, field: str, label: str, cause: str) -> None:
        super().__init__(message, field)
        self.label, self.cause = label, cause

    def on_screen(self, beside_field: bool = False) -> str:
        if self.label and not beside_field:
            return f"{self.label}: {self.cause}"
        return self.cause[0].upper() + self.cause[1:]


@contextmanager
def within(place: str) -> Iterator[None]:
    """Say where in a file whatever is refused was."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Show whatever is refused beside this field."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.on_screen(beside_field=True), field) from None
