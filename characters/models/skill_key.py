"""A stored reference's skill without its specialisation, which rolls and asks are indexed by."""

from typing import Any

from django.db.models import Func, Q, TextField
from django.db.models.lookups import Exact


class SkillKey(Func):
    """`rules.engine.names.key_of` in SQL. SQLite would match no index if the colon were bound."""

    arity = 1
    output_field = TextField()
    template = "split_part(%(expressions)s, ':', 1)"

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        template = "substr(%(expressions)s, 1, instr(%(expressions)s || ':', ':') - 1)"
        return self.as_sql(compiler, connection, template=template, **extra)


def of_skill(key: str | None) -> Q:
    """In any of its specialisations."""
    return Q(Exact(SkillKey("skill"), key))
