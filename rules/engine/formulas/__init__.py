"""The one language of the dice box and of rule data, such as 2*STR + d10."""

from rules.engine.formulas.formula import Formula, Names, Result, name_key
from rules.engine.formulas.parsing import LONGEST_FORMULA, is_name, named_in, parse
from rules.engine.formulas.spread import Spread, range_of, spread_of

__all__ = [
    "LONGEST_FORMULA",
    "Formula",
    "Names",
    "Result",
    "Spread",
    "is_name",
    "name_key",
    "named_in",
    "parse",
    "range_of",
    "spread_of",
]
