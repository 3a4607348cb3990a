"""A use's rows in words, for whoever reads or edits the rules."""

from dataclasses import replace

from rules.engine.effects import Payout
from rules.engine.errors import Refused
from rules.engine.fight_uses.rows import NAMES_STATUSES, WORDS
from rules.engine.formulas import name_key, parse
from rules.engine.formulas.formula import Constant
from rules.engine.inputs import is_asked, number_names
from rules.engine.names import name_of
from rules.engine.payouts import QUOTE, quoting, usual_words
from rules.engine.picks import PICKED
from rules.engine.rewards import LABELS
from rules.engine.rulebook import ITEMS, Aim, Input, Reward, Rulebook, Use, Verb, What, When
from rules.engine.statistics import number_label, present_names
from rules.engine.systems import SYSTEMS
from rules.engine.wording import number

AIMS = {
    Aim.ANYONE: "Anyone in the party",
    Aim.OTHER: "Someone else in the party",
    Aim.HURT: "Someone who is hurt, but has not fallen",
    Aim.FALLEN: "Someone who has fallen",
}
WHENS = {
    When.SUCCESS.value: "On a success",
    When.FAILURE.value: "On a failure",
    When.ALWAYS.value: "Whatever the result",
    When.CRITICAL.value: "On a Critical Success",
    When.BOTCH.value: "On a Botch",
    When.PLAIN_SUCCESS.value: "On a success that is no Critical",
    When.PLAIN_FAILURE.value: "On a failure that is no Botch",
}
SOURCES = {"item": "the items in hand", "ware": "the catalogue", "skill": "the skills"}


def use_lines(book: Rulebook, use: Use) -> list[str]:
    """Pass a book `for_players`, or this tells what only GMs may read."""
    system = SYSTEMS[book.system]
    procedure = system.procedures[use.kind]
    use = procedure.heeded(use)
    lines = [f"Aimed at {AIMS[use.target].lower()}."] if use.target else []
    for heading, asked in (("Asks for", True), ("Looks up", False)):
        rows = [_asked(book, row) for row in use.inputs if is_asked(row) == asked]
        lines += [f"{heading}: {'; '.join(rows)}."] if rows else []
    if use.difficulty:
        lines.append(f"{system.scale.column}: {_written(book, use.difficulty)}.")
    elif not use.takes_difficulty:
        lines.append("It takes no difficulty.")
    lines += [f"Days of work: {_written(book, use.days)}."] if use.days else []
    lines += [f"Hours of work: {_written(book, use.hours)}."] if use.hours else []
    groups: dict[str, list[str]] = {}
    for reward in use.rewards:
        margins = (_written(book, text) for text in (reward.margin_from, reward.margin_below))
        heading = when_words(reward.when, *margins) if procedure.tested else "At once"
        first = reward.verb is Verb.NEED or reward.what is What.REFUSAL
        groups.setdefault("First" if first else heading, []).append(_reward_line(book, reward))
    lines += [f"{heading}: {' '.join(said)}" for heading, said in groups.items()]
    if use.in_fight:
        named = f" ({use.statuses})" if use.statuses and use.in_fight in NAMES_STATUSES else ""
        lines.append(f"In a fight: {WORDS[use.in_fight]}{named}.")
    costs = any(row.verb is Verb.PAY and row.what is not What.WORDS for row in use.rewards)
    return lines + ["The most that it can cost must be in hand."] * costs


def _asked(book: Rulebook, row: Input) -> str:
    if row.kind in PICKED:
        table = f"the table {name_of(book.tables, row.table)}"
        source = SOURCES.get(row.kind, table)
        name = "" if is_asked(row) else QUOTE.sub(r"[\1]", f" “{row.lookup}”")
        return f"{row.name},{name} from {source}"
    if row.kind == "text":
        return f"“{row.name}”"
    upper = "or more" if row.highest is None else f"to {number(row.highest)}"
    return f"{row.name}, {number(row.lowest)} {upper}"


def when_words(when: str, margin_from: str, margin_below: str) -> str:
    bounds = (("at least", margin_from), ("less than", margin_below))
    by = " and ".join(f"{bound} {text}" for bound, text in bounds if text)
    words = WHENS.get(when, when)
    return f"{words} by {by}" if by and when != When.ALWAYS else words


def _reward_line(book: Rulebook, reward: Reward) -> str:
    amount = _written(book, reward.amount or "1")
    label = "this skill" if reward.what is What.GROWTH else LABELS.get(reward.what, reward.thing)
    label = number_label(book, label) if reward.what is What.NUMBER else label
    if reward.what is What.WORDS:
        said = quoting(reward.text, {"amount": amount})
        said = f"For the GM alone: {said}" if said and reward.for_gm else said
    elif reward.what is What.REFUSAL:
        said = f"Refused if {amount} is above 0: {reward.text}"
    else:
        payout = Payout(reward=reward, label=label, who="the target" if reward.on_target else "")
        if reward.what is What.STATUS and reward.verb is Verb.GAIN and reward.amount:
            payout = replace(payout, part="" if SYSTEMS[book.system].status_levels else "timers")
        said = usual_words(payout, amount)
        about = "; ".join(filter(None, [reward.traits, reward.note]))
        said += f" ({about.rstrip('.')})" if about and reward.makes_item else ""
        if reward.what in ITEMS and reward.text and "{amount}" not in reward.text:
            numbers = {name_key(name): number(n) for name, n in number_names(book).items()}
            said += f". {quoting(reward.text, numbers)}"
    parts = (said, reward.owed and f"The GM’s to-do: {reward.owed}")
    text = " ".join(
        part[0].upper() + part[1:] + ("" if part.endswith((".", "!", "?")) else ".")
        for part in parts
        if part
    )
    return QUOTE.sub(r"[\1]", text)


def _written(book: Rulebook, text: str) -> str:
    """With the rulebook's numbers in place of their names."""
    numbers = {name_key(name): Constant(number(n)) for name, n in number_names(book).items()}
    try:
        return str(parse(text).replacing(present_names(book) | numbers))
    except Refused:
        return text
