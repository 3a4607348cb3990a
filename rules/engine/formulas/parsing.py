"""Reads a formula as people type it. A mistake is refused with its place."""

import re
from functools import cache, lru_cache

from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedInput, UnexpectedToken

from rules.engine.errors import Refused
from rules.engine.formulas.formula import Constant, Dice, Formula, Name, Node, Operation, pointing
from rules.engine.names import tidy

LONGEST_FORMULA = 200
DEEPEST = 12
MOST_DICE = 100
MOST_SIDES = 1000

_DICE = r"([0-9]*) ?d ?([0-9]+|%)(?: ?k([hl]?) ?([0-9]*))?"
# The lexer knows what may come next, so an x is times only after a value, and XP is a name.
_GRAMMAR = rf"""
    ?sum: product | sum (PLUS | MINUS) product -> binary
    ?product: signed | product (TIMES | OVER) signed -> binary
    ?signed: atom | PLUS atom -> plus | MINUS atom -> negate
    ?atom: DICE | NUMBER | NAME | "(" sum ")" -> brackets | FUNCTION sum ("," sum)* ")" -> call

    PLUS: "+"
    MINUS: /[-−–—]/
    TIMES: /[*×·x]/i
    OVER: /[\/÷]/
    FUNCTION.3: /(?a:min|max|floor|ceil) ?\(/i
    DICE.2: /{_DICE}/i
    NUMBER: /[0-9]+(\.[0-9]+)?|\.[0-9]+/
    NAME: /[^\W\d_][\w.]*( (?!x\b|x[0-9]|d[0-9%])[^\W\d_][\w.]*)*/i
    %ignore " "
"""
_SYMBOLS = {"PLUS": "+", "MINUS": "−", "TIMES": "×", "OVER": "÷"}


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr")


@lru_cache(maxsize=4096)
def parse(typed: str) -> Formula:
    if len(typed) > 2 * LONGEST_FORMULA or len(text := tidy(typed)) > LONGEST_FORMULA:
        raise Refused(f"A formula has at most {LONGEST_FORMULA} characters.", "formula")
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        raise Refused(_mistake(text, error), "formula") from None
    formula = Formula(text, _node(tree, text, 0))
    if len(formula.dice) > MOST_DICE:
        raise Refused(f"Roll at most {MOST_DICE} dice at once.", "formula")
    return formula


def is_name(text: str) -> bool:
    """Whether a formula would read it as one name."""
    try:
        return parse(text).root == Name(text, 0)
    except Refused:
        return False


def named_in(text: str) -> list[str]:
    """Empty if the text is no formula."""
    try:
        return parse(text).names
    except Refused:
        return []


_ADVICE = {
    ",": "Write a number with no comma, such as 1000 or 1.5",
    "%": "Write a percentage as a fraction, such as 50 / 100",
    "^": "Write a power as a product, such as Level × Level",
}
"""For the signs that people expect a formula to know."""


def _mistake(text: str, error: UnexpectedInput) -> str:
    if not text:
        return "Write a formula, such as 2d6 + 3."
    ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    place = len(text) if ended else error.pos_in_stream or 0
    before = text[:place].rstrip()
    if not before or re.search(r"([-+−–—*×·/÷(,]|[^a-z]x)$", before, re.IGNORECASE):
        wanted = "A number, a die or a name"
    elif ended:
        wanted = "A closing bracket"
    elif unit := re.fullmatch(r"gil|g|xp|hp|mp", text[place:], re.IGNORECASE):
        return f"Leave out “{unit[0]}”: a formula is only the amount, in {pointing(text, place)}."
    elif advice := _ADVICE.get(text[place : place + 1]):
        return f"{advice}, in {pointing(text, place)}."
    else:
        wanted = "One of + − × ÷"
    return f"{wanted} belongs at the mark in {pointing(text, place)}."


def _node(tree: Tree[Token] | Token, text: str, depth: int) -> Node:
    if isinstance(tree, Token):
        if tree.type == "DICE":
            return _dice(tree, text)
        if tree.type == "NUMBER":
            return Constant(re.sub(r"^0+(?=[0-9])", "", tree))
        return Name(str(tree), tree.start_pos or 0)
    first, *rest = tree.children
    depth += tree.data in ("brackets", "call")
    if depth > DEEPEST:
        raise Refused(f"Brackets go at most {DEEPEST} deep.", "formula")
    if tree.data == "brackets":
        return Operation("()", (_node(first, text, depth),))
    if tree.data == "binary":
        sign = rest[0]
        assert isinstance(sign, Token)
        return Operation(
            _SYMBOLS[sign.type], (_node(first, text, depth), _node(rest[1], text, depth))
        )
    parts = tuple(_node(each, text, depth) for each in rest)
    if tree.data == "call":
        assert isinstance(first, Token)
        return _call(first, parts, text)
    return parts[0] if tree.data == "plus" else Operation("negate", parts)


def _call(opening: Token, parts: tuple[Node, ...], text: str) -> Operation:
    name = opening.rstrip(" (").lower()
    several = name in ("min", "max")
    if several != (len(parts) > 1):
        takes = "two or more values, with commas between them" if several else "one value"
        raise Refused(
            f"{name} takes {takes}, in {pointing(text, opening.start_pos or 0)}.", "formula"
        )
    return Operation(name, parts)


def _dice(token: Token, text: str) -> Dice:
    found = re.fullmatch(_DICE, token, re.IGNORECASE)
    assert found
    count, sides = int(found[1] or 1), 100 if found[2] == "%" else int(found[2])
    keep = 0 if found[3] is None else int(found[4] or 1)
    where = pointing(text, (token.start_pos or 0) + token.startswith(" "))
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        limits = f"1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides"
        raise Refused(f"Roll {limits}, in {where}.", "formula")
    if found[3] is not None and not 1 <= keep <= count:
        raise Refused(f"Keep from 1 to {count} of the dice, in {where}.", "formula")
    return Dice(count, sides, -keep if (found[3] or "").lower() == "l" else keep)
