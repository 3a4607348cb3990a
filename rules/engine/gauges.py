"""HP, MP and gil, which change all the time, and whether a sheet's other numbers go by them."""

import re

from rules.engine.actions.repertoire import Repertoire
from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import effects
from rules.engine.formulas import name_key
from rules.engine.sheet import SHEET_NAMES

GAUGES = {name: SHEET_NAMES[name] for name in ("HP", "MP", "Gil")}
_NAMED = re.compile("|".join(map(name_key, GAUGES)))


def goes_by_gauges(repertoire: Repertoire) -> bool:
    """Whether a statistic, a rating or an action could. It errs towards yes, as for Max HP."""
    book, actions = repertoire.book, [offer.action for offer in repertoire.offers.values()]
    formulas = [row.formula for row in book.statistics.values()]
    formulas += [text for action in actions for text in (action.formula, action.check)]
    named = any(_NAMED.search(name_key(text)) for text in formulas)
    return named or bool(effects(book, repertoire.sheet, Changes.SOS_STATUS))
