"""Sums of money, and what things cost and fetch."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.core.fields import Whole
from rules.core.refusal import Refusal

MOST_MONEY = 10**9

Money = Annotated[int, Field(ge=0, le=MOST_MONEY), Whole]
Balance = Annotated[int, Field(ge=-MOST_MONEY, le=MOST_MONEY), Whole]


class Currency(StrEnum):
    DOLLARS = "dollars"
    CREDITS = "credits"

    def words(self, amount: int) -> str:
        sign, size = "−" * (amount < 0), abs(amount)
        if self == Currency.DOLLARS:
            return f"{sign}${size:,}"
        return f"{sign}{size:,} credit{'s' * (size != 1)}"


def checked(price: int) -> int:
    if price > MOST_MONEY:
        raise Refusal(f"No price can be more than {MOST_MONEY:,}. Trade less at a time.")
    return price


def asking_price(each: int, amount: float) -> int:
    """Rounded up, as a sale is rounded down, so that trading in fractions gains nothing."""
    return checked(-(-each * round(amount * 100) // 100))


def resale_price(each: int, amount: float) -> int:
    """Half of what it is worth."""
    return each * round(amount * 100) // 200


def haggled_price(price: int, selling: bool) -> int:
    """A tenth better for the haggler, to the nearest coin."""
    tenth = (price + 5) // 10
    return checked(price + tenth) if selling else price - tenth
