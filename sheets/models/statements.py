"""For the few queries that nearly every request makes.

Django takes ten times as long to write a query's SQL as SQLite takes to answer it.
"""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)
P = ParamSpec("P")


def compiled(make: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """Writes the SQL of a function's queryset once, and from then on only runs it.

    Each argument is a key, which the function may only compare with a column, or else a bool or
    None, by which it may choose what to ask.
    """

    @cache
    def statement(*shape: bool | type[Key] | None) -> Statement[M]:
        arguments = (Key(place) if each is Key else each for place, each in enumerate(shape))
        return Statement(make(*arguments))  # type: ignore[arg-type, call-arg]

    @wraps(make)
    def run(*arguments: Any) -> list[M]:
        shape = (each if isinstance(each, bool | None) else Key for each in arguments)
        return statement(*shape).run(arguments)

    return run  # type: ignore[return-value]


class Key(Expression):
    """Stands for an argument until the statement is run."""

    def __init__(self, place: int) -> None:
        super().__init__(Field())
        self.place = place

    def as_sql(self, compiler: object, connection: object) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class Statement(Generic[M]):
    """Does as Django's `ModelIterable` does, with all that needs no row done ahead."""

    def __init__(self, queryset: QuerySet[M]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.model, self.compiler = queryset.model, compiler
        self.sql, self.parameters = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        self.names = [columns[n].target.attname for n in compiler.klass_info["select_fields"]]
        self.converters = compiler.get_converters(columns)
        self.related = get_related_populators(  # type: ignore[call-arg]
            compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
        )

    def run(self, arguments: Sequence[Any]) -> list[M]:
        values = [arguments[p.place] if isinstance(p, Key) else p for p in self.parameters]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, values)
            rows = cursor.fetchall()
        found = []
        for row in self.compiler.apply_converters(rows, self.converters):
            found.append(self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[: len(self.names)]))
            for populator in self.related:
                populator.populate(row, found[-1])
        return found
