"""Prepared reads: a function's queryset is worded as SQL once, and from then on only run.

The ORM takes ten times as long to word a query as the database takes to answer it. A decorated
function is called once for each shape of its arguments, with stand-ins that only a query can use:

- A number, string or UUID has one, and so has each of those in a list or a named tuple.
- A row has one for its `pk`, and the results that refer to that row are given it.
- None, True, False and keyword arguments are passed as they are, and may shape the query.

Whatever else it reads, such as the time, is fixed by that call.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import partial, wraps
from types import SimpleNamespace
from typing import Any, ParamSpec, TypeVar
from uuid import UUID, uuid4

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models import Field, Model, QuerySet
from django.db.models.expressions import RawSQL

from rules.layouts import Layout, Values

P = ParamSpec("P")
M = TypeVar("M", bound=Model)
T = TypeVar("T")

_UUID: Field = models.UUIDField()


def columns(*paths: str) -> Callable[[Callable[P, QuerySet[Any]]], Callable[P, list[Any]]]:
    """The function gives a list as `values_list` does, which is flat if there is one path."""
    return partial(_prepared, partial(Values, paths=paths))


def rows(
    *related: str, without: Iterable[str] = (), **extra: str | type[Field]
) -> Callable[[Callable[P, QuerySet[M]]], Callable[P, list[M]]]:
    """The function gives a list, with `related` as in `select_related` and `without` as in `defer`.

    A keyword adds an attribute: the value at a path, or else its annotation, of that type of field.
    """
    return partial(_prepared, partial(Layout, related=related, without={*without}, extra=extra))


def first(found: list[T]) -> T | None:
    return found[0] if found else None


def _prepared(
    layout_of: Callable[[Any], Layout | Values], function: Callable[P, QuerySet[Any]]
) -> Callable[P, list[Any]]:
    statements: dict[Hashable, _Statement] = {}

    @wraps(function)
    def read(*args: P.args, **kwargs: P.kwargs) -> list[Any]:
        values: list[Any] = []
        shape = (tuple(_shape(each, values) for each in args), *kwargs.items())
        if statement := statements.get(shape):
            found = statement.run(values)
        else:
            slots: list[str] = []
            queryset = function(*(_stand_in(each, slots) for each in args), **kwargs)
            statement = _Statement(layout_of(queryset.model), slots)
            found = statement.run_first(queryset, values)
            statements[shape] = statement
        return statement.layout.read(found, args)

    return read


def _padded(values: list[Any]) -> list[Any]:
    """To a power of two, so that lists have few shapes."""
    spare = (1 << (len(values) - 1).bit_length()) - len(values) if values else 0
    return [*values, *values[-1:] * spare]


def _shape(argument: Any, values: list[Any]) -> Hashable:
    """Adds its values to the list, in the order in which `_stand_in` makes slots for them."""
    if argument is None or isinstance(argument, bool):
        return argument
    if isinstance(argument, tuple):
        return tuple(_shape(each, values) for each in argument)
    if isinstance(argument, list):
        values += (padded := _padded(argument))
        return f"{len(padded)} values"
    values.append(argument.pk if hasattr(argument, "pk") else argument)
    return "value"


def _stand_in(argument: Any, slots: list[str]) -> Any:
    if argument is None or isinstance(argument, bool) or argument == []:
        return argument
    if isinstance(argument, tuple):
        return type(argument)(*(_stand_in(each, slots) for each in argument))
    own = [uuid4().hex for _ in (_padded(argument) if isinstance(argument, list) else [argument])]
    slots += own
    marks = RawSQL(", ".join(["%s"] * len(own)), own)  # noqa: S611
    return SimpleNamespace(pk=marks) if hasattr(argument, "pk") else marks


class _Statement:
    def __init__(self, layout: Layout | Values, slots: list[str]) -> None:
        self.layout, self.places = layout, {slot: at for at, slot in enumerate(slots)}
        self.sql = ""
        """Stays empty if the ORM knows that nothing can be found."""
        self.parameters: list[tuple[int | None, Any]] = []
        """The place of each one's value, or else the constant that it is."""

    def run_first(self, queryset: QuerySet[Any], values: list[Any]) -> list[Any]:
        """The ORM words it, and it is noted on its way to the database."""
        found: list[Any] = []

        def note(execute: Any, sql: str, parameters: Any, many: bool, context: Any) -> Any:
            places = [self.places.get(p) if isinstance(p, str) else None for p in parameters or ()]
            if all(place is None for place in places):
                # A batch may write what waits, just before.
                return execute(sql, parameters, many, context)
            self.sql, self.parameters = sql, list(zip(places, parameters, strict=True))
            result = execute(sql, self._bound(values), many, context)
            found.extend(context["cursor"].fetchall())
            return result

        with connection.execute_wrapper(note):
            if list(queryset.values_list(*self.layout.paths)):
                raise TypeError("A prepared query must use one of its arguments.")
        return found

    def run(self, values: list[Any]) -> list[Any]:
        if not self.sql:
            return []
        with connection.cursor() as cursor:
            cursor.execute(self.sql, self._bound(values))
            return list(cursor.fetchall())

    def _bound(self, values: list[Any]) -> list[Any]:
        adapt = partial(_UUID.get_db_prep_value, connection=connections[DEFAULT_DB_ALIAS])
        stored = [adapt(each) if isinstance(each, UUID) else each for each in values]
        return [constant if at is None else stored[at] for at, constant in self.parameters]
