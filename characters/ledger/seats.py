"""Who is acting or looking, and in what role."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Viewer:
    user_id: int | None
    is_gm: bool = False


PUBLIC = Viewer(None)
