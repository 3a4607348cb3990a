"""Turns a file's bytes into TOML's tables, or says where it is not TOML."""

import re
import tomllib
import unicodedata
from typing import Any

from rules.engine.errors import Refused
from rules.text import text_of

MOST_BYTES = 2 * 1024 * 1024
MOST_VALUES = 150_000
TOO_DEEP = "The file nests its keys or lists far deeper than any rulebook does."
# tomllib's time grows with the square of the parts in one dotted key.
_ENDLESS_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){24}"""
)
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)


def file_text(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise Refused(f"The file is larger than {MOST_BYTES // 2**20} MB.")
    text = text_of(data, "This is not a rulebook file. Save it as plain text, in UTF-8.")
    return re.sub(r"\r+\n?", "\n", text)


def parse(text: str) -> dict[str, Any]:
    if sum(map(text.count, ",=\n")) > MOST_VALUES:
        raise Refused("The file has far more lines or values than any rulebook does.")
    if _ENDLESS_KEY.search(text):
        raise Refused(TOO_DEEP)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Refused(_explained(text, str(error))) from None
    except RecursionError:
        raise Refused(TOO_DEEP) from None
    except ValueError:
        raise Refused("The file has a number with thousands of digits.") from None


def _explained(text: str, error: str) -> str:
    place, lines = _PLACE.fullmatch(error), text.rstrip("\n").split("\n")
    if place is None:
        return f"This is not TOML: {error[:100]}."
    number = min(int(place[2] or len(lines)), len(lines))
    line = lines[number - 1]
    found = line[int(place[3]) - 1 :][:1] if place[3] else ""
    return f"Line {number}, “{line.strip()[:60]}”: {_cause(line, found, place[1])}"


def _cause(line: str, found: str, error: str) -> str:
    if re.search(r"^\s*[“”„‘’«]|[=\[,]\s*[“”„‘’«]|[”’»]\s*$", line):
        return 'TOML takes only straight quotation marks around text. Retype the curly ones as ".'
    if line.lstrip().startswith("```"):
        return "This line is Markdown around the file. Delete it, and the one at the end."
    if found and not (found.isascii() and found.isprintable()) and not found.isalnum():
        name = unicodedata.name(found, "control character").lower()
        return f"TOML cannot read the {name} (U+{ord(found):04X}) here. Type it afresh."
    if "overwrite" in error or "twice" in error or "Duplicate" in error:
        return "This key or table is in the file already. Keep one."
    if error == "Invalid value":
        return 'A value is a whole number, true, false, or text in "quotation marks".'
    if error.startswith("Expected newline"):
        return "Something follows the value. Write a number alone, and a remark after #."
    return f"This is not TOML. {error[:100]}."
