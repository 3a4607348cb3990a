"""What statuses do to the MP that an action costs."""

from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import effects
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.terms import Rating, Term
from rules.engine.wording import signed


def mp_cost(book: Rulebook, sheet: Sheet, mp: int) -> Rating:
    """Only the best discount counts. It rounds down, and so the cost rounds up."""
    found = effects(book, sheet, Changes.MP_COST) if mp else []
    if not found:
        return Rating.of(Term("MP", mp))
    best = min(found, key=lambda effect: effect.amount)
    cost = -(-mp * max(100 + best.amount, 0) // 100)
    return Rating.of(Term("MP", mp), Term(f"{best.label} {signed(best.amount)}%", cost - mp))
