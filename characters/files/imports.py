"""Works out what an import would make, from a file, a pasted sheet or another character."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from characters.files.doubts import Doubts
from characters.files.editions import for_rulebook
from characters.files.fitting import idle_parts, with_lawful_gear
from characters.files.parsing import from_json
from characters.files.paste.checking import check_statistics
from characters.files.paste.reader import read_paste, system_of
from characters.files.pins import sheet_pins
from characters.files.reading import MADE_EARLIER, to_sheet
from characters.sheet.edits import LONGEST_NOTES
from rules.engine.errors import Refused
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.systems import SYSTEMS

_FILE_BELOW = re.compile(r'(?:\[code\]|(?:.{0,200}\n){1,3}) {0,8}\{\s{0,20}"format"')


@dataclass(frozen=True)
class Arrival:
    name: str
    sheet: Sheet
    doubts: Doubts
    missing: list[str]
    """The attributes that the text does not give."""
    pins: list[list[str]]

    @property
    def rest(self) -> str:
        return "\n".join(self.doubts.rest)

    def with_rest_as_notes(self) -> Sheet:
        notes = "\n\n".join(part for part in (self.sheet.notes, self.rest.strip()) if part)
        if len(notes) > LONGEST_NOTES:
            raise Refused(
                f"With the rest, the notes would pass {LONGEST_NOTES:,} characters. "
                "Shorten the text, or do not keep the rest.",
                "keep_rest",
            )
        return replace(self.sheet, notes=notes)


def is_file(text: str) -> bool:
    """Also with words above it, which a paste would read as a sheet with half its keys."""
    return text.lstrip().startswith("{") or bool(_FILE_BELOW.match(text))


def system_named(text: str) -> str:
    return from_json(text).system if is_file(text) else system_of(text)


def arrive(
    text: str,
    book: Rulebook,
    day: int = 0,
    answers: Mapping[str, str] | None = None,
    attributes: Mapping[str, int] | None = None,
) -> Arrival:
    """`answers` settle an earlier look’s questions, and `attributes` supply what is missing."""
    doubts = Doubts(answers or {})
    pasted = None
    if is_file(text):
        file = for_rulebook(from_json(text), book, doubts)
        name, missing = file.name, []
    else:
        pasted = read_paste(text, book, doubts, attributes or {})
        file, name, missing = pasted.file, pasted.name, pasted.missing
    sheet, _ = to_sheet(file, book, day, doubts)
    # A level roll always adds a point, so a new character with none has yet to make it.
    veteran = sheet.level > 1 or sheet.growth or sheet.carried
    if file.level_rolls is None and veteran and SYSTEMS[book.system].rolls_due(sheet):
        taken = {str(level): MADE_EARLIER for level in range(1, sheet.level + 1)}
        sheet = replace(sheet, level_rolls=taken)
        doubts.remarks.append(f"The level rolls up to level {sheet.level} count as taken.")
    sheet = with_lawful_gear(book, sheet, doubts.remarks)
    doubts.remarks += dict.fromkeys(idle_parts(book, sheet, day))
    if pasted:
        check_statistics(book, sheet, pasted.statistics, doubts)
    pins = sheet_pins(book, sheet, file.pins, doubts.remarks)
    return Arrival(name, SYSTEMS[book.system].without_derived(sheet), doubts, missing, pins)
