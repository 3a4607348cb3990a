"""HP, MP and gil, which change all the time, and whether a sheet's other numbers go by them."""

from rules.engine.actions.repertoire import Repertoire
from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import effects
from rules.engine.formulas import name_key, named_in
from rules.engine.sheet import SHEET_NAMES

GAUGES = {name: SHEET_NAMES[name] for name in ("HP", "MP", "Gil")}
_KEYS = set(map(name_key, GAUGES))


def goes_by_gauges(repertoire: Repertoire) -> bool:
    """Whether a statistic, a rating or an action names one, or a status comes at low HP."""
    book, actions = repertoire.book, [offer.action for offer in repertoire.offers.values()]
    formulas = [row.formula for row in book.statistics.values()]
    formulas += [text for action in actions for text in (action.formula, action.check)]
    named = any(name_key(name) in _KEYS for text in formulas if text for name in named_in(text))
    return named or bool(effects(book, repertoire.sheet, Changes.SOS_STATUS))
