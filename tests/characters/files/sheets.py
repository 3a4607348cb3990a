"""Generates whole sheets in each system, with words chosen to upset a reader."""

from dataclasses import replace

from hypothesis import strategies as st

from characters.files.paste.words import ASIDES, RESERVED, SLOTS
from characters.files.ratings import without_free_ratings
from characters.files.reading import MADE_EARLIER
from rules.engine.names import fold, specialise, tidy
from rules.engine.sheet import HIGHEST_AMOUNT, Item, Sheet
from rules.engine.systems import SYSTEMS

DAY = 12
AWKWARD = [
    *sorted({*RESERVED, *ASIDES, *SLOTS}),
    *"()[]*_`\\\"',;:|#@&<>-+=×—•·%/.\n\t",
    *[
        " ",
        " ",
        " ",
        "[b]",
        "[/quote]",
        "**",
        "> ",
        "1. ",
        "&#32;",
        " × 3",
        "50",
        " and ",
        "é",
        "竜",
    ],
    *["Swords", "Lore", "Athletics", "Thief", "STR 10", "Name: ", "**Notes**\n", "\u200b"],
]
_LETTERS = st.characters(exclude_categories=["Cs"], exclude_characters="\x00\r")
texts = st.lists(st.sampled_from(AWKWARD) | st.text(_LETTERS, max_size=4), max_size=6).map("".join)
names = texts.map(lambda text: tidy(tidy(text)[:60])).filter(bool)
amounts = st.integers(0, HIGHEST_AMOUNT)


def _refs(rows, specialisations):
    @st.composite
    def refs(draw):
        row = draw(st.sampled_from(list(rows.values())))
        return specialise(row, draw(specialisations)) if row.specialised else row.key

    return st.lists(refs(), max_size=6, unique_by=fold)


def _named(values):
    pairs = st.lists(st.tuples(names, values), max_size=3, unique_by=lambda pair: fold(pair[0]))
    return pairs.map(dict)


@st.composite
def items(draw):
    most, days = draw(st.integers(0, 10)), draw(st.integers(0, 3))
    return Item(
        name=draw(names),
        note=tidy(draw(texts)),
        quantity=draw(st.integers(1, 9999)),
        charges=draw(st.integers(0, most)),
        max_charges=most,
        recharge_cost=draw(st.integers(0, 500)),
        ready_day=DAY + days if days else 0,
        failed=bool(days) and draw(st.booleans()),
    )


@st.composite
def sheets(draw, book):
    system, refs = SYSTEMS[book.system], draw(_refs(book.skills, names))

    def some():
        return tuple(sorted(ref for ref in refs if draw(st.booleans())))

    def scores(lowest, highest):
        return {ref: n for ref in some() if (n := draw(st.integers(lowest, highest)))}

    def one_of(rows):
        return draw(st.sampled_from(["", *rows]))

    max_hp, max_mp, level = draw(amounts), draw(amounts), draw(st.integers(1, 99))
    own = {}
    if "skills" in system.sheet_fields:
        own["skills"] = scores(1, 120)
    if "job" in system.sheet_fields:
        own["taught"] = {
            ref: draw(st.sampled_from([20, 23])) for ref in some() if ref in own["skills"]
        }
        own |= {"job": one_of(book.jobs), "race": one_of(book.races)}
        own["affinities"] = tuple(sorted({one_of(book.categories) for _ in "ab"} - {""}))
        own["ambidextrous"] = draw(st.booleans())
    if "tagged" in system.sheet_fields:
        elements = names.filter(lambda name: "," not in name).map(lambda name: tidy(name[:30]))
        own |= {"tagged": some(), "secondary": some(), "evade_bonus": draw(st.integers(0, 30))}
        own["support"] = tuple(sorted(draw(_refs(book.supports, elements))))
        own["guard_equipped"] = draw(st.booleans())
        own["starting_mag"] = draw(st.sampled_from([None, 0, 41]))
    if "growth" in system.sheet_fields:
        own["growth"] = scores(1, 90)
        made = st.sampled_from([MADE_EARLIER, *refs])
        own["level_rolls"] = draw(st.dictionaries(st.integers(1, level).map(str), made, max_size=4))
    sheet = Sheet(
        level=level,
        attributes={name: draw(st.integers(1, 40)) for name in system.attributes},
        **own,
        stat_points=draw(st.integers(-5, 200)),
        awards=scores(-30, 30),
        carried=scores(-30, 60),
        level_ups=draw(st.integers(0, 2)),
        hp=draw(st.integers(0, max_hp)),
        max_hp=max_hp,
        mp=draw(st.integers(0, max_mp)),
        max_mp=max_mp,
        gil=draw(amounts),
        parts=draw(amounts),
        statuses=draw(_named(st.integers(0, 99))),
        numbers=draw(_named(st.integers(-HIGHEST_AMOUNT, HIGHEST_AMOUNT))),
        items={str(key): item for key, item in enumerate(draw(st.lists(items(), max_size=3)))},
        notes="\n".join(draw(st.lists(texts, max_size=4))).strip(),
    )
    pools = {pool.key: draw(st.integers(-9, 9)) for pool in system.points(book, sheet)}
    sheet = replace(sheet, bonus_points={key: n for key, n in pools.items() if n})
    return without_free_ratings(book, sheet)


def comparable(sheet):
    """An item's key is only its address on one sheet."""
    return replace(sheet, items=dict(enumerate(sorted(sheet.items.values(), key=repr))))
