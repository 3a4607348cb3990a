"""Generates whole sheets in each system, with words chosen to upset a reader."""

import json
from dataclasses import asdict, replace

from hypothesis import strategies as st

from characters.files.fitting import with_lawful_gear
from characters.files.format import OTHER, SELF
from characters.files.paste.words import ASIDES, RESERVED, SLOTS
from characters.files.ratings import without_free_ratings
from characters.files.reading import MADE_EARLIER
from rules.engine.actions.action import Action, Does, Targets
from rules.engine.names import fold, specialise, tidy
from rules.engine.sheet import HIGHEST_AMOUNT, Item, Sheet, Slot
from rules.engine.systems import SYSTEMS
from rules.engine.traits.held import picks_of

DAY = 12
DICE = ["hp_gain-2-0-d8", "mp_gain-12-1-d6", "starting_hp-1-0-d10"]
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


words = st.just("") | names
actions = st.builds(
    Action,
    name=names,
    mp=st.integers(0, 99),
    gil=st.integers(0, 99),
    check=words,
    targets=st.sampled_from(Targets),
    effect=st.sampled_from(Does),
    formula=st.just("2*STR + d10") | words,
    element=words,
    statuses=st.lists(names, max_size=2).map(tuple),
    cures=st.lists(names, max_size=2).map(tuple),
    note=words,
)


@st.composite
def gear(draw, book):
    return Item(
        name=draw(names),
        note=draw(words),
        slot=draw(st.sampled_from(["", *Slot])),
        equipped=draw(st.booleans()),
        off_hand=draw(st.booleans()),
        item_class=draw(st.just("Swords") | words),
        tier=draw(st.integers(0, 10)),
        bonuses=draw(_named(st.integers(-9, 9))) | {"EVA": 2},
        price=draw(amounts),
        abilities=draw(words),
        condition=draw(st.sampled_from(["", "damaged", "broken"])),
        action=draw(st.none() | actions),
        skill=draw(
            st.sampled_from(["", *(k for k, s in book.skills.items() if not s.specialised)])
        ),
        rating=draw(st.integers(0, 99)),
        maker=draw(st.sampled_from(["", SELF, OTHER])),
    )


def _traits(book):
    refs = [
        f"{key}:{pick}" if pick else key
        for key, trait in book.traits.items()
        for pick in picks_of(book, trait) or [""]
    ]
    return st.sets(st.sampled_from(refs), max_size=3) if refs else st.just(())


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
    own, held = {}, draw(st.lists(items() | gear(book), max_size=4))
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
        items={str(key): item for key, item in enumerate(held)},
        actions={
            a.name: a for a in draw(st.lists(actions, max_size=2, unique_by=lambda a: fold(a.name)))
        },
        traits=tuple(sorted(draw(_traits(book)))),
        level_dice=draw(st.dictionaries(st.sampled_from(DICE), st.integers(1, 6))),
        starting_gil=draw(st.none() | amounts),
        xp_unspent=draw(st.booleans()),
        stats_counted=draw(st.booleans()),
        notes="\n".join(draw(st.lists(texts, max_size=4))).strip(),
    )
    pools = {pool.key: draw(st.integers(-9, 9)) for pool in system.points(book, sheet)}
    known = {name: draw(st.integers(0, 1)) for name in ("Poison", "MP Half", "Near-Fatal")}
    statuses = {**sheet.statuses, **known}
    timers = {name: draw(st.integers(1, 99)) for name in statuses if draw(st.booleans())}
    bonus_points = {key: n for key, n in pools.items() if n}
    sheet = replace(sheet, statuses=statuses, timers=timers, bonus_points=bonus_points)
    return with_lawful_gear(book, without_free_ratings(book, sheet), [])


def comparable(sheet):
    """The key of an item or an action is only its address on one sheet."""
    items = (replace(i, bonuses=dict(sorted(i.bonuses.items()))) for i in sheet.items.values())
    return replace(
        sheet,
        items=sorted(items, key=lambda item: json.dumps(asdict(item))),
        actions=sorted(sheet.actions.values(), key=repr),
    )
