import secrets
from typing import Any, Generic, TypeVar

from django.db import connection, models

from rules.fields import Model
from rules.memo import parsed_once

ID_LENGTH = 12
ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # nothing that is easy to misread

M = TypeVar("M", bound=Model)


def new_id() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(ID_LENGTH))


def new_token() -> str:
    """A secret for a link: about 119 bits."""
    return new_id() + new_id()


@parsed_once
def parse(text: str, model: type[Model]) -> Any:
    return model.model_validate_json(text)


class Parsed(Generic[M]):
    """A text column, read and assigned as an immutable model."""

    def __init__(self, column: str, model: type[M]) -> None:
        self.column, self.model = column, model

    def __get__(self, row: models.Model | None, owner: type) -> M:
        value: M = parse(getattr(row, self.column), self.model) if row else self  # type: ignore[assignment]
        return value

    def __set__(self, row: models.Model, value: M) -> None:
        setattr(row, self.column, value.model_dump_json(exclude_defaults=True))


class Lockable(models.Model):
    """A row whose pulse rises with every change to what it holds."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    pulse = models.PositiveBigIntegerField(default=0)

    class Meta:
        abstract = True

    def lock(self) -> bool:
        """Hold the row until the transaction ends. False if it has changed since it was read."""
        # Plain SQL, for the reason given in `queries`.
        rise = f"UPDATE {self._meta.db_table} SET pulse = pulse + 1 WHERE id = %s RETURNING pulse"
        with connection.cursor() as cursor:
            cursor.execute(rise, [self.pk])
            risen = cursor.fetchall()
        self.pulse += 1
        return list(risen) == [(self.pulse,)]

    def set(self, **values: Any) -> None:
        """Write these columns alone."""
        for name, value in values.items():
            setattr(self, name, value)
        self.save(update_fields=list(values))
