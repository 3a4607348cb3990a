"""Seeded text that is almost a sheet."""

from pathlib import Path

from tests.characters.files.sheets import AWKWARD

HERE = Path(__file__).parent
POSTS = [path.read_text("utf-8") for path in sorted(HERE.glob("posts/*.txt"))]
PIECES = [
    *AWKWARD,
    *["\n", "\n", ": ", ": ", " 7", " 47%", "9" * 30, "٣", "²", "−4", "1,000", " 50/70", " G"],
    *['"\\u0000"', '"\\ud800"', '" "', "[*]", "[quote]", "Heal", "Natural Resistance (", "ß", "İ"],
]


def nonsense(dice):
    if dice.random() < 0.5:
        return "STR 5\n" + "".join(dice.choices(PIECES, k=dice.randint(1, 40)))
    text = dice.choice(POSTS)
    for _ in range(dice.randint(1, 20)):
        at = dice.randrange(len(text))
        text = text[:at] + dice.choice(PIECES) + text[at + dice.randint(0, 3) :]
    return text
