"""What all rule rows share: a stable key, a history, and renewing the rulebook's version.

Rows refer to one another by key, as sheets do. Those that can be referred to are never deleted,
so a reference cannot dangle, and a copy of a rulebook needs no ids rewritten.
"""

import uuid
from collections.abc import Container, Iterable
from itertools import count
from typing import Any, ClassVar, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.utils import timezone
from django.utils.text import slugify
from simple_history.models import HistoricalRecords

from rules.engine.names import tidy
from rules.models.rulebook import Rulebook

POSITION_STEP = 10
ORIGINAL = "The original"
"""The reason on a history record that is no edit, but the state before the first one."""
REFERS_TO = {
    "category": "categories",
    "affinity": "categories",
    "opposed_by": "skills",
    "stand_in": "skills",
    "skill": "skills",
    "expertise_skill": "skills",
    "support": "supports",
    "table": "tables",
}
"""The fields that hold another row's key, and where in the rulebook that row is."""
_SIGNATURE = ("_history_user", "_history_date", "_change_reason")


def between(lowest: int, highest: int) -> list[Any]:
    return [MinValueValidator(lowest), MaxValueValidator(highest)]


def key_field(verbose_name: str | None = None, help_text: str = "") -> models.CharField:
    """Holds another row's key, or an attribute's name."""
    return models.CharField(verbose_name, max_length=80, blank=True, help_text=help_text)


class RowQuerySet(models.QuerySet):
    """Bulk writes skip a row's `save` and `delete`, so they renew the version themselves."""

    def of(self, book: Rulebook) -> Self:
        return self.filter(**{self.model.rulebook_path: book})

    def update(self, **kwargs: Any) -> int:
        with transaction.atomic():
            Rulebook.objects.filter(pk__in=self.values(self.model.rulebook_path)).update()
            return super().update(**kwargs)

    def delete(self) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            for row in self.all():
                row.refuse_unless_deletable()
            Rulebook.objects.filter(pk__in=self.values(self.model.rulebook_path)).update()
            return super().delete()

    def bulk_create(self, objs: Iterable[Any], *args: Any, **kwargs: Any) -> list[Any]:
        with transaction.atomic():
            rows = super().bulk_create(objs, *args, **kwargs)
            Rulebook.objects.filter(pk__in={row.book.pk for row in rows}).update()
            return rows


class Row(models.Model):
    frozen: ClassVar[type[Any] | None] = None
    """The engine's type for it, with the same fields. None if it is only a number there."""
    parent_field: ClassVar[str] = "rulebook"
    rulebook_path: ClassVar[str] = "rulebook"
    retire_only: ClassVar[bool] = False
    """Whether sheets or other rows may hold its key, so that even a house rule is never deleted."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    key = models.SlugField(max_length=80, editable=False, db_index=False)
    position = models.PositiveIntegerField(
        "order",
        blank=True,
        validators=between(0, 1_000_000),
        help_text="Lower numbers come first. Leave it empty to go last.",
    )
    retired = models.BooleanField(
        default=False, help_text="No longer offered. Sheets and rolls that have it keep it."
    )
    # What its book last said, which tells a local edit from a value that may be corrected.
    # That book is the release for a shipped row, and the shipped rulebook for a house's.
    last_shipped = models.JSONField(default=dict, editable=False)

    history = HistoricalRecords(inherit=True, excluded_fields=["last_shipped"])
    objects = RowQuerySet.as_manager()

    class Meta:
        abstract = True
        ordering = ["position", "key"]

    def save(self, **kwargs: Any) -> None:
        with transaction.atomic():
            # First, because it also locks the rulebook against a rival for the same new key.
            self.book.renew_version()
            self.key = self.key or free_key(
                self, set(self.siblings().values_list("key", flat=True))
            )
            if self.position is None:
                last = self.siblings().aggregate(last=models.Max("position"))["last"]
                self.position = (last or 0) + POSITION_STEP
            if not self._state.adding and not self.history.exists():
                self._record_original()
            super().save(**kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        self.refuse_unless_deletable()
        with transaction.atomic():
            self.book.renew_version()
            # A cascade would leave them out of this edit, and so out of its revert.
            signature = {name: vars(self)[name] for name in _SIGNATURE if name in vars(self)}
            for relation in self._meta.related_objects:
                for child in getattr(self, str(relation.related_name)).all():
                    vars(child).update(signature)
                    child.delete()
            return super().delete(*args, **kwargs)

    @classmethod
    def section(cls) -> str:
        """The name of its table on its parent, both here and in the engine."""
        relation: Any = cls._meta.get_field(cls.parent_field).remote_field
        return str(relation.related_name)

    @property
    def book(self) -> Rulebook:
        parent: Rulebook | Row = getattr(self, self.parent_field)
        return parent if isinstance(parent, Rulebook) else parent.book

    @property
    def lineage(self) -> "list[Row]":
        """The rows that it is a part of, from the top, and then itself."""
        parent: Rulebook | Row = getattr(self, self.parent_field)
        return [self] if isinstance(parent, Rulebook) else [*parent.lineage, self]

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(part for row in self.lineage for part in (row.section(), row.key))

    @property
    def parent_id(self) -> uuid.UUID | None:
        value: uuid.UUID | None = getattr(self, f"{self.parent_field}_id")
        return value

    @property
    def deletable(self) -> bool:
        return not (self.retire_only or self.last_shipped)

    @property
    def secret_fields(self) -> tuple[str, ...]:
        """Those whose text only GMs read."""
        return ()

    @property
    def wholly_secret(self) -> bool:
        """Whether players do not even know that there is such a row."""
        return False

    def refuse_unless_deletable(self) -> None:
        if not self.deletable:
            raise models.ProtectedError(f"{self} can be retired, but not deleted.", {self})

    def siblings(self) -> models.QuerySet[Self]:
        rows = type(self)._default_manager.filter(**{self.parent_field: self.parent_id})
        return rows.exclude(pk=self.pk)

    def _record_original(self) -> None:
        """Rows loaded in bulk start with no history, but their first edit can be reverted too."""
        original: Any = type(self)._default_manager.get(pk=self.pk)
        original._history_user = None
        original._history_date = getattr(self, "_history_date", timezone.now())
        self.history.bulk_history_create([original], default_change_reason=ORIGINAL)


def free_key(row: Row, taken: Container[str]) -> str:
    stem = row.key or slugify(str(row).replace("/", " "))[:70] or str(row._meta.model_name)
    keys = (stem if number == 1 else f"{stem[:70]}-{number}" for number in count(1))
    return next(key for key in keys if key not in taken)


class NamedRow(Row):
    name = models.CharField(max_length=60)

    class Meta(Row.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        self.name = tidy(self.name)
        super().save(**kwargs)


def unique_key(parent_field: str) -> list[models.BaseConstraint]:
    return [models.UniqueConstraint(fields=[parent_field, "key"], name="unique_%(class)s_key")]
