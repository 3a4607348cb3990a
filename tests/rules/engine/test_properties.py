"""What holds for every build, check and change."""

from dataclasses import replace
from fractions import Fraction

import icepool
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.changes import Change, apply, diff
from rules.engine.checks import Scene
from rules.engine.contests import chance_to_win, stranger_check
from rules.engine.resolve import judge, target_of
from rules.engine.settings import Settings
from rules.engine.sheet import Sheet
from rules.engine.skill_lines import lines
from rules.engine.systems import SYSTEMS
from rules.engine.wording import percent
from rules.shipped.files import shipped_rulebook
from tests.rules.engine.trying import check, having, points, problems


@st.composite
def scenes(draw, systems=tuple(SYSTEMS)):
    """Any build at all, legal or not."""
    book = shipped_rulebook(draw(st.sampled_from(systems)))
    system, skill = SYSTEMS[book.system], st.sampled_from(list(book.skills))

    def some(rows):
        return st.lists(st.sampled_from(list(rows)), max_size=5, unique=True).map(tuple)

    parts = {
        "skills": st.dictionaries(skill, st.integers(1, system.sides), max_size=8),
        "tagged": some(book.skills),
        "secondary": some(book.skills),
        "support": st.deferred(lambda: some(book.supports)),
        "evade_bonus": st.integers(0, 40),
        "growth": st.dictionaries(skill, st.integers(1, 80), max_size=4),
        "affinities": st.deferred(lambda: some(book.categories)),
        "job": st.deferred(lambda: st.sampled_from(list(book.jobs))),
        "ambidextrous": st.booleans(),
    }
    sheet = Sheet(
        level=draw(st.integers(1, 99)),
        attributes={name: draw(st.integers(1, 60)) for name in system.attributes},
        **{part: draw(values) for part, values in parts.items() if part in system.sheet_fields},
    )
    settings = Settings(natural_100_fails=draw(st.booleans()), baseline=draw(st.integers(0, 40)))
    return Scene(book=book, sheet=sheet, settings=settings)


@given(scenes(), st.data())
def test_the_previewed_odds_are_the_share_of_faces_that_pass(scene, data):
    line = data.draw(st.sampled_from([line for line in lines(scene) if line.rating]))
    task = data.draw(st.sampled_from(["", *scene.book.bands]))
    prepared = check(scene, line.ref, task=task)
    sides, *others = prepared.dice
    passes = sum(judge(prepared, (die, *others)).outcome.passed for die in range(1, sides + 1))
    assert target_of(prepared).chance == Fraction(passes, sides)
    assert line.chance == target_of(check(scene, line.ref)).chance


def by_the_book(system, rating, number, settings):
    if system == "zodiac-d12":
        return icepool.d12 + rating >= number
    if system == "ffrpg":
        cos = rating + settings.baseline - number
        return icepool.d100.map(lambda die: cos >= 100 or die <= 10 or die <= min(cos, 94))
    if system == "ffrpg-3e":
        # In a contest, where even a CoS of 100 is rolled.
        return icepool.d100.map(lambda die: die <= 10 or die <= min(rating + number, 94))
    fumble = 100 if settings.natural_100_fails else None
    return icepool.d100.map(lambda die: die != fumble and die + number <= rating)


@given(scenes(), st.data())
def test_icepool_agrees_on_the_odds(scene, data):
    book, system = scene.book, SYSTEMS[scene.book.system]
    rating = data.draw(st.integers(0, system.sides - 1))
    number = data.draw(st.integers(system.scale.lowest, system.scale.highest))
    task = system.difficulty(book, number)
    ours = target_of(stranger_check(book, scene.settings, "acrobatics", rating, task)).chance
    assert ours == by_the_book(book.system, rating, number, scene.settings).probability(True)


@given(st.integers(0, 99), st.integers(0, 99))
def test_icepool_agrees_on_a_carry_over(stealth, perception):
    book = shipped_rulebook("boogey")
    sides = (stranger_check(book, Settings(), "stealth", n) for n in (stealth, perception))
    unseen = icepool.d100 + (icepool.d100 <= stealth).if_else(20, -20) > perception
    assert chance_to_win(*sides, carried=20) == unseen.probability(True)


@given(scenes())
def test_the_terms_add_up_to_the_rating(scene):
    for rating in (line.rating for line in lines(scene) if line.rating):
        assert sum(term.amount for term in rating.terms if term.active) == rating.value


@given(scenes(("boogey", "frogg")))
def test_no_percentage_passes_99(scene):
    assert max(line.rating.value for line in lines(scene)) <= 99


@given(scenes(), st.data())
def test_the_order_of_choices_never_matters(scene, data):
    def shuffled(part):
        value = getattr(scene.sheet, part)
        items = list(value.items() if isinstance(value, dict) else value)
        return type(value)(data.draw(st.permutations(items)))

    parts = ("attributes", "skills", "tagged", "secondary", "support", "growth", "affinities")
    other = having(scene, **{part: shuffled(part) for part in parts})
    for view in (lines, problems, points):
        assert view(other) == view(scene)


CHANGES = st.one_of(
    st.builds(
        Change,
        st.sampled_from(["hp", "max_hp", "mp", "max_mp", "gil", "parts", "level", "stat_points"]),
        amount=st.integers(-99, 99),
    ),
    st.builds(
        Change,
        st.sampled_from(["growth", "awards"]),
        st.sampled_from(["heal", "stealth"]),
        st.integers(-9, 9),
    ),
    st.builds(Change, st.just("statuses"), st.just("Blind"), after=st.none() | st.integers(1, 9)),
)


@given(scenes(), st.lists(CHANGES, max_size=8))
def test_changes_followed_by_their_inverses_leave_the_sheet(scene, changes):
    start = replace(scene.sheet, hp=60, max_hp=70, mp=9, max_mp=9, gil=50, statuses={"Blind": 1})
    sheet, steps = apply(start, changes)
    assert apply(start, [step.made for step in steps])[0] == sheet
    assert apply(sheet, [step.made.inverse() for step in reversed(steps)])[0] == start


@given(scenes(), scenes())
def test_a_diff_leads_from_one_sheet_to_the_other_and_back(one, other):
    changes = diff(one.sheet, other.sheet)
    assert apply(one.sheet, changes)[0] == other.sheet
    assert apply(other.sheet, [change.inverse() for change in changes])[0] == one.sheet


@given(st.fractions(0, 1, max_denominator=10_000))
def test_odds_are_never_rounded_to_a_certainty_or_to_nothing(chance):
    assert (percent(chance) == "0%", percent(chance) == "100%") == (chance == 0, chance == 1)
    assert abs(Fraction(percent(chance)[:-1]) - chance * 100) < Fraction(1, 10)
