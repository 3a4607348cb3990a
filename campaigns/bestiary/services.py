"""Keeps, changes, copies, deletes and restores a campaign's monsters."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from campaigns.models import Campaign, KeptMonster
from campaigns.models.bestiary import MONSTER
from characters.ledger.batches import batched, save
from characters.ledger.events import GMS, Kind, record
from characters.ledger.locking import Role, locked_campaign
from characters.models.campaign import User
from rules.engine.errors import Refused
from rules.engine.monsters.cells import ACTIONS, NAME, SKILLS, cells_of, heading_of, with_cells
from rules.engine.monsters.facts import Facts
from rules.engine.monsters.monster import LONGEST_MONSTER, Monster
from rules.engine.names import fold

MOST_MONSTERS = 500


def by_name(campaign: Campaign) -> dict[str, KeptMonster]:
    return {fold(each.monster.name): each for each in campaign.bestiary.present().readable()}


@contextmanager
def _changing(gm: User, campaign: Campaign) -> Iterator[Campaign]:
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        yield fresh
        if fresh.bestiary.present().count() > MOST_MONSTERS:
            raise Refused(f"A bestiary holds at most {MOST_MONSTERS} monsters.")
        record(gm, fresh, Kind.BESTIARY, GMS)


def add(gm: User, campaign: Campaign, monsters: Iterable[Monster]) -> list[KeptMonster]:
    with _changing(gm, campaign) as fresh, batched():
        taken, added = set(by_name(fresh)), []
        for monster in monsters:
            if fold(monster.name) in taken:
                raise Refused(f"{monster.name} is in the bestiary already. Open it to change it.")
            taken.add(fold(monster.name))
            added.append(save(KeptMonster(campaign=fresh, data=MONSTER.dump(monster))))
        return added


def edit(
    gm: User, campaign: Campaign, pk: UUID, change: Callable[[Facts, Monster], Monster]
) -> None:
    """`change` is made to the monster as it now stands, so two GMs' edits both hold."""
    with _changing(gm, campaign) as fresh:
        kept = fresh.bestiary.present().filter(pk=pk).first()
        if kept is None:
            raise Refused("That monster has been deleted. Restore it first.")
        monster = change(Facts(fresh.book), kept.monster)
        if by_name(fresh).get(fold(monster.name), kept) != kept:
            raise Refused(f"{monster.name} is in the bestiary already.", "name")
        kept.record(monster)
        kept.save()


def set_deleted(gm: User, campaign: Campaign, pk: UUID, *, deleted: bool) -> KeptMonster:
    with _changing(gm, campaign) as fresh:
        kept = fresh.bestiary.filter(pk=pk).first()
        if kept is None:
            raise Refused("That monster is not in this bestiary.")
        if kept.deleted_at and not deleted:
            kept.record(_renamed(kept.monster, by_name(fresh)))
        kept.deleted_at = (kept.deleted_at or timezone.now()) if deleted else None
        kept.save()
        return kept


def copy(gm: User, kept: KeptMonster, to: Campaign) -> tuple[KeptMonster, list[str]]:
    """Also returns the headings of whatever the other campaign's rulebook has no place for."""
    with locked_campaign(gm, kept.campaign, Role.GM, even_if_put_away=True) as source:
        cells = cells_of(Facts(source.book), source.bestiary.get(pk=kept.pk).monster)
    with _changing(gm, to) as fresh:
        monster, lost = _fitted(Facts(fresh.book), cells)
        data = MONSTER.dump(_renamed(monster, by_name(fresh)))
        return fresh.bestiary.create(data=data), lost


def _fitted(facts: Facts, cells: Mapping[str, str]) -> tuple[Monster, list[str]]:
    """With as much as this rulebook takes, skill by skill and action by action."""
    monster, lost = Monster(name=""), []
    for title, text in cells.items():
        heading, separator = heading_of(facts, title), {SKILLS: ", ", ACTIONS: "\n"}.get(title)
        taken: list[str] = []
        for part in filter(None, text.split(separator) if separator else [text]):
            with suppress(Refused):
                if heading:
                    joined = (separator or "").join([*taken, part])
                    monster = with_cells(facts, monster, {heading: joined})
                    taken.append(part)
            if part not in taken:
                lost.append(part.partition(";")[0] if separator else title)
    return monster, lost


def _renamed(monster: Monster, taken: Mapping[str, object]) -> Monster:
    stem = monster.name[: LONGEST_MONSTER - 4]
    names = (f"{stem} {number}" if number > 1 else monster.name for number in count(1))
    return replace(monster, name=next(name for name in names if fold(name) not in taken))


class Imported(NamedTuple):
    """A spreadsheet's row, and what it makes of the monster that has its name."""

    cells: Mapping[str, str]
    before: Monster | None
    after: Monster


def import_of(facts: Facts, cells: Mapping[str, str], kept: KeptMonster | None) -> Imported:
    before = kept.monster if kept else None
    return Imported(cells, before, with_cells(facts, before or Monster(name=""), cells))


def imported(campaign: Campaign, rows: Iterable[Mapping[str, str]]) -> list[Imported]:
    """The slow part of an import, which needs no lock."""
    facts, known = Facts(campaign.book), by_name(campaign)
    return [import_of(facts, cells, known.get(fold(cells[NAME]))) for cells in rows]


def import_rows(gm: User, campaign: Campaign, rows: Iterable[Imported]) -> None:
    """Each row adds a monster, or changes the one that has its name, as it now stands."""
    with _changing(gm, campaign) as fresh, batched():
        facts, known = Facts(fresh.book), by_name(fresh)
        for cells, before, after in rows:
            kept = known.get(fold(cells[NAME]))
            unaltered = before == (kept.monster if kept else None)
            monster = after if unaltered else import_of(facts, cells, kept).after
            if kept:
                kept.record(monster)
                save(kept, "data")
            else:
                save(KeptMonster(campaign=fresh, data=MONSTER.dump(monster)))
