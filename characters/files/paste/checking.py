"""Asks about what only looks wrong once the whole of a pasted sheet has been read."""

from collections.abc import Mapping

from characters.files.doubts import Doubts, near
from characters.files.format import CharacterFile
from characters.files.paste.claims import Claims
from characters.files.paste.vocabulary import Vocabulary
from characters.files.reading import to_sheet
from rules.engine.names import fold, name_of, specialisation_of
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.statistics import kept_as, statistics_of


def check_gauges(claims: Claims) -> None:
    """HP or MP above its maximum."""
    for key in ("hp", "mp"):
        now, most = claims.data.get(key), claims.data.get(f"max_{key}")
        if now is None or most is None or now <= most:
            continue
        words = f"{key.upper()} {now}/{most}"
        pairs = {f"{a}/{b}": (a, b) for a, b in ((most, most), (most, now), (now, now))}
        answer = claims.doubts.ask(f"“{words}” is above its maximum. What should it be?", [*pairs])
        claims.data[key], claims.data[f"max_{key}"] = pairs.get(answer, (None, None))
        if not answer:
            claims.doubts.miss(f"{key.upper()} is {now}, above its maximum of {most}.", words)


def check_free_skills(claims: Claims, vocabulary: Vocabulary, picked: set[str]) -> None:
    """Another name for a specialisation that everyone has would otherwise buy a second one."""
    ratings = claims.data.get("ratings", {})
    for skill in (skill for skill in vocabulary.families if skill.free_rating):
        ref = skill.free_ref
        free, start = name_of(vocabulary.book.skills, ref), f"{skill.name} ("
        for name in [name for name in ratings if name.startswith(start) and name not in picked]:
            said, usual = name[len(start) : -1], specialisation_of(ref)
            if fold(free) in map(fold, ratings):
                break
            text = f"Is “{name}” the {free} that everyone has?"
            if fold(said) in vocabulary.system.free_specialisation_names or (
                near(said, [usual])
                and claims.doubts.ask(text, [free], free, f"No: buy {name} as well")
            ):
                ratings[free] = ratings.pop(name)


def check_headings(
    file: CharacterFile, headed: list[tuple[str, str]], book: Rulebook, doubts: Doubts
) -> None:
    """A skill too low for the heading above it may belong to a list that has no heading."""
    if not headed:
        return
    trial, _ = to_sheet(file, book, doubts=Doubts(doubts.answers))
    low = {fold(name_of(book.skills, ref)) for ref, gap in trial.carried.items() if gap < 0}
    low -= set(map(fold, file.carried))
    for choice, name in headed:
        chosen, heading = getattr(file, choice), choice.capitalize()
        if fold(name) in low and name in chosen:
            text = f"{name} stands under {heading}, but is too low for that. Which is it?"
            if not doubts.ask(text, [heading], otherwise="Go by its percentage"):
                chosen.remove(name)


def check_statistics(
    book: Rulebook, sheet: Sheet, copied: Mapping[str, int], doubts: Doubts
) -> None:
    """Points out each one that the text has otherwise than the sheet works it out."""
    shown = statistics_of(book, sheet)
    values = {each.statistic.name: each.value for each in shown}
    for name, value in copied.items():
        if values.get(name) != value:
            doubts.miss(
                f"The text has {name} {value}, which these rules do not give.", f"{name} {value}"
            )
    for each in shown:
        for name in kept_as(each.statistic, sheet):
            # A copied sheet's typed numbers are known to leave its gear out.
            if sheet.numbers[name] != each.value and not (copied and name == each.number):
                doubts.remarks.append(
                    f"The text has {name} {sheet.numbers[name]}, and that number is kept. "
                    f"Rolls use {each.statistic.name} {each.text}: {each.working}."
                )
