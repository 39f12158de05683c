from rules.core.money import MOST_MONEY, Currency
from sheets.web.fields import Number, as_text


class MoneyField(Number):
    """A sum, with or without its sign or unit."""

    def __init__(
        self,
        label: str,
        help_text: str = "",
        *,
        least: int = 0,
        required: bool = False,
        placeholder: str = "",
    ) -> None:
        super().__init__(
            label,
            least,
            MOST_MONEY,
            help_text,
            required=required,
            placeholder=placeholder,
            unit=Currency.CREDITS,
        )

    def to_python(self, value: object) -> int | None:
        return super().to_python(as_text(value).strip().strip("$"))
