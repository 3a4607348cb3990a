"""JSON that carries its version, and is upgraded as it is read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, ClassVar, Generic, TypeVar

from django.utils.functional import cached_property
from pydantic import TypeAdapter

from rules.engine.errors import Refused

T = TypeVar("T")
Record = dict[str, Any]
Step = Callable[[Record], Record]


class Unreadable(Refused):
    """Stored data that this version cannot read, and so must not change. Its cause has details."""

    # A template that reaches for such data leaves a gap, and the rest of its page stands.
    silent_variable_failure = True


class Format(Generic[T]):
    """How one type is stored. Each step upgrades by one version, and no version means 1."""

    def __init__(self, noun: str, kind: Any, *steps: Step) -> None:
        self.noun, self.steps = noun, steps
        self.adapter: TypeAdapter[T] = TypeAdapter(kind)

    @property
    def version(self) -> int:
        return len(self.steps) + 1

    def load(self, stored: Any) -> T:
        with reading(self.noun):
            return self.adapter.validate_python(self._upgraded(stored))

    def load_all(self, stored: Any) -> list[T]:
        with reading(self.noun):
            if not isinstance(stored, list):
                raise TypeError("It is not a list.")
            return [self.load(record) for record in stored]

    def dump(self, value: T, over: Record | None = None) -> Record:
        """`over` is the record that it replaces. It must be readable, and keeps unknown keys."""
        record = self._plain(value)
        if over:
            known = self._plain(self.load(over))
            _keep_unknown(self._upgraded(over), known, record)
        return record | {"version": self.version}

    def _plain(self, value: T) -> Record:
        record: Record = self.adapter.dump_python(value, mode="json")
        return record

    def _upgraded(self, stored: Record) -> Record:
        record = {**stored}
        version = record.pop("version", 1)
        if version < 1:
            raise ValueError(f"There is no version {version}.")
        if version > self.version:
            raise Unreadable(
                f"This {self.noun} was saved by a newer Crystal Table. "
                "It is kept as it is, and will open once the site is upgraded."
            )
        for step in self.steps[version - 1 :]:
            record = step(deepcopy(record))
        return record


@contextmanager
def reading(noun: str) -> Iterator[None]:
    """Turns what data of the wrong shape raises, in a step or in pydantic, into `Unreadable`."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise Unreadable(
            f"This {noun} cannot be read. It is kept as it is, for the site’s host to look into."
        ) from error


def _keep_unknown(stored: Record, known: Record, new: Record) -> None:
    if stored == known:
        return
    for key, value in stored.items():
        if key not in known:
            new[key] = value
        elif all(isinstance(each.get(key), dict) for each in (stored, known, new)):
            _keep_unknown(value, known[key], new[key])


class StoresJson:
    """For a model whose JSON is read through properties that may raise `Unreadable`."""

    READERS: ClassVar[tuple[str, ...]]
    """The names of those properties."""

    @cached_property
    def unreadable(self) -> Unreadable | None:
        try:
            for name in self.READERS:
                getattr(self, name)
        except Unreadable as error:
            return error
        return None
