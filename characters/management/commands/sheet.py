"""The `sheet` command, which prints a character file's numbers and needs no site."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from characters.files.format import LARGEST_FILE, SELF
from characters.files.parsing import parse
from characters.files.reading import to_sheet
from rules.admin.rulebook_files.parsing import MOST_BYTES, file_text
from rules.admin.rulebook_files.reading import read
from rules.contents import released
from rules.engine import equipment
from rules.engine.checks import Attempt, Scene
from rules.engine.errors import Refused
from rules.engine.in_force import in_force
from rules.engine.names import find_specialised, fold, key_of, name_of, specialise
from rules.engine.odds import passing_faces
from rules.engine.resolve import difficulty_of, judge, prepare, target_of
from rules.engine.rulebook import Rulebook
from rules.engine.skill_lines import ratings
from rules.engine.statistics import statistics_of
from rules.engine.systems import SYSTEMS
from rules.shipped.files import shipped_rulebook


class Command(BaseCommand):
    help = "Print a character file's ratings, points and problems, and optionally a check, as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--rules", metavar="RULEBOOK", type=Path, help="a rulebook file")
        parser.add_argument("--check", metavar="SKILL", help="a skill to make a plain check of")
        parser.add_argument(
            "--difficulty",
            type=int,
            help="the TN, die modifier, task number or, in ffrpg-3e, the signed modifier",
        )
        parser.add_argument("--die", type=int, help="the die to judge the check with")

    def handle(self, *args: Any, **options: Any) -> None:
        skill, difficulty, die = options["check"], options["difficulty"], options["die"]
        if skill is None and (difficulty, die) != (None, None):
            raise CommandError("--difficulty and --die go with --check.")
        try:
            scene = _read(options["file"], options["rules"])
            report = _report(scene)
            if skill is not None:
                report["check"] = _check(scene, skill, difficulty, die)
        except Refused as refusal:
            raise CommandError(" ".join(str(refusal).split())) from None
        self.stdout.write(json.dumps(report, indent=2))


def _bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(most + 1)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None


def _rulebook(system: str, path: Path | None) -> Rulebook:
    book = shipped_rulebook(system)
    if path is None:
        return book
    data = _bytes(path, MOST_BYTES)
    try:
        return read(file_text(data), system, book.name, released(book)).result()
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None


def _read(path: Path, rules: Path | None) -> Scene:
    file = parse(_bytes(path, LARGEST_FILE))
    book = in_force(_rulebook(file.system, rules))
    sheet, unmatched = to_sheet(file, book)
    if unmatched:
        raise Refused(" ".join(unmatched[:5]))
    return Scene(book=book, sheet=sheet, me=SELF)


def _report(scene: Scene) -> dict[str, Any]:
    system = SYSTEMS[scene.book.system]
    report: dict[str, Any] = {"ratings": ratings(scene)}
    if pools := system.points(scene.book, scene.sheet):
        report["points"] = {
            pool.key: {"spent": pool.spent, "budget": pool.budget} for pool in pools
        }
    statistics = statistics_of(scene.book, scene.sheet)
    report["statistics"] = {each.statistic.name: each.value for each in statistics}
    problems = system.problems(scene.book, scene.sheet)
    return report | {"problems": problems + equipment.problems(scene.book, scene.sheet)}


def _ref(scene: Scene, name: str) -> str:
    book, system = scene.book, SYSTEMS[scene.book.system]
    for ref in system.attribute_checks(book):
        if fold(name) in (fold(system.name(book, ref)), fold(system.skill(book, ref).attribute)):
            return ref
    found = find_specialised(book.skills, name)
    if found is None or (found[1] and not book.skills[found[0]].takes_specialisation):
        raise Refused(f'{book.name} has no skill called "{name}".')
    (key, specialisation), owned = found, system.owned(book, scene.sheet)
    if specialisation:
        return specialise(book.skills[key], specialisation, owned)
    if key in owned:
        return key
    if theirs := [name_of(book.skills, ref) for ref in owned if key_of(ref) == key != ref]:
        raise Refused(f"Name the specialisation, such as {theirs[0]}.")
    return key


def _check(scene: Scene, name: str, difficulty: int | None, die: int | None) -> dict[str, Any]:
    system = SYSTEMS[scene.book.system]
    attempt = Attempt(skill=_ref(scene, name), difficulty=difficulty)
    difficulty_of(scene, attempt)
    if die is not None and not 1 <= die <= system.sides:
        raise Refused(f"A d{system.sides} shows 1 to {system.sides}.")
    try:
        check = prepare(scene, attempt)
    except Refused as refusal:
        return {"allowed": False, "reason": str(refusal)}
    result: dict[str, Any] = {"allowed": True, "passing_faces": passing_faces(target_of(check))}
    if die is not None:
        # A further die, such as Pick Pocket's chance of being seen, changes nothing printed here.
        verdict = judge(check, (die, *check.dice[1:]))
        result |= {"outcome": verdict.outcome, "margin": verdict.margin}
        if system.grows:
            result["growth"] = verdict.growth
    return result
