"""Puts a character file into the words of another edition of its game, and says what differs."""

from typing import Any

from characters.files.doubts import Doubts
from characters.files.format import CharacterFile
from characters.files.matching import look_up
from rules.engine.errors import Refused
from rules.engine.names import find, fold
from rules.engine.rulebook import Rulebook
from rules.engine.systems import SYSTEMS, editions_of
from rules.shipped.files import shipped_rulebook

_BY_SKILL = ("skills", "ratings", "awards", "carried", "taught_at")
_ANY = "General"


def require_system(key: str, book: Rulebook, doubts: Doubts) -> None:
    """Another edition of the rulebook's game will do, with a remark."""
    theirs, ours = shipped_rulebook(key).name, shipped_rulebook(book.system).name
    if key not in editions_of(book.system):
        raise Refused(f"That sheet is for {theirs}, and this table plays {ours}.")
    remark = f"The sheet is for {theirs}. Here it follows the rules of {ours}."
    if key != book.system and remark not in doubts.remarks:
        doubts.remarks.append(remark)


def other_names(book: Rulebook) -> dict[str, str]:
    """What the rulebook calls each skill that only another edition names so, by folded name."""
    return {
        fold(theirs): ours
        for pair in SYSTEMS[book.system].renamed_skills
        for ours, theirs in (pair, pair[::-1])
        if find(book.skills, ours) and not find(book.skills, theirs)
    }


def for_rulebook(file: CharacterFile, book: Rulebook, doubts: Doubts) -> CharacterFile:
    require_system(file.system, book, doubts)
    if file.system == book.system:
        return file
    written = dict.fromkeys(
        [*(name for key in _BY_SKILL for name in getattr(file, key)), *file.taught]
    )
    renamed, taken = other_names(book), set(map(fold, written))
    names = {}
    for name in written:
        new = renamed.get(fold(name)) or _specialised_as_here(name, book, doubts)
        # Two skills never become one. The second is then asked about, as any unknown name is.
        if new and fold(new) not in taken:
            names[name] = new
            taken.add(fold(new))
            if fold(name) in renamed:
                doubts.remarks.append(f"{name} is called {new} in these rules.")
    update: dict[str, Any] = {
        key: {names.get(name, name): value for name, value in getattr(file, key).items()}
        for key in _BY_SKILL
    }
    taught = [names.get(name, name) for name in file.taught]
    update["items"] = [
        item.model_copy(
            update={"skill": names.get(item.skill) or renamed.get(fold(item.skill), item.skill)}
        )
        for item in file.items
    ]
    return file.model_copy(update=update | {"taught": taught, "system": book.system})


def _specialised_as_here(name: str, book: Rulebook, doubts: Doubts) -> str:
    """A name for a skill that needs a specialisation here and has none, or the reverse.

    One that the rulebook lacks may become a specialisation, as Repair may of Crafting.
    """
    key, specialisation = look_up(book.skills, name) or ("", "")
    # In the matcher's words, so that leaving it out is not asked about a second time.
    question = f"What is “{name}”?"
    if not key:
        akin = (s for s in book.skills.values() if fold(name) in map(fold, s.aliases))
        options = [f"{s.name} ({name})" for s in akin if s.specialised and not s.retired]
        return doubts.ask(question, options)
    skill = book.skills[key]
    if specialisation and not skill.takes_specialisation:
        options = [skill.name]
    elif skill.specialised and not specialisation:
        options = [f"{skill.name} ({pick})" for pick in (_ANY, *skill.samples)]
    else:
        return ""
    return doubts.ask(question, options, usual=options[0])
