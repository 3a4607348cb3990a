"""The sheet's actions, worded and ready for its tiles and its list."""

from dataclasses import dataclass
from urllib.parse import urlencode

from characters.web.ids import slug
from rules.engine.actions.action import Action, Does, Usable
from rules.engine.actions.attacker import Attacker
from rules.engine.actions.repertoire import Offer, Repertoire
from rules.engine.actions.texts import chance_from, needs_target, skill_of
from rules.engine.checks import Scene
from rules.engine.errors import Refused
from rules.engine.formulas import Names, is_name, parse
from rules.engine.names import fold
from rules.engine.wording import dotted, listed

_LOOKS = {
    Does.NOTHING: ("sparkles", "mana"),
    Does.PHYSICAL: ("swords", "plain"),
    Does.MAGICAL: ("wand-sparkles", "mana"),
    Does.HEAL: ("heart-pulse", "good"),
    Does.MP: ("droplet", "mana"),
    Does.REVIVE: ("feather", "good"),
}
_ELEMENTS = {
    "fire": ("flame", "bad"),
    "ice": ("snowflake", "mana"),
    "lightning": ("zap", "gold"),
    "water": ("droplets", "mana"),
    "wind": ("wind", "good"),
    "earth": ("mountain", "gold"),
    "bio": ("biohazard", "good"),
    "holy": ("sun", "gold"),
    "shadow": ("moon", "secret"),
}
_AMOUNTS = {Does.HEAL: "+{} HP", Does.MP: "+{} MP", Does.REVIVE: "Revives"}


@dataclass(frozen=True)
class ActionRow:
    key: str
    slug: str
    query: str
    name: str
    icon: str
    tone: str
    corner: str
    """How many are left, or else its cost, or else its check."""
    amount: str
    facts: str
    """All of those, in one line."""
    verb: str
    """On the button that does it at one tap. Empty if it needs a target first."""


def row_of(scene: Scene, offer: Offer) -> ActionRow:
    action, item = offer.action, offer.item
    attacker = Attacker(scene, offer) if scene.fighting and offer.is_attack else None
    values = attacker.values if attacker else offer.values(scene.book, scene.sheet)
    try:
        check, amount = _check(scene, offer, values), amount_of(action, values)
    except Refused:
        check, amount = action.check, action.formula
    if offer.is_attack and not amount:
        amount = "No damage written"
    elif attacker and attacker.second_weapon == offer.key:
        amount += ", twice"
    left = f"×{sum(offer.piles.values())}" if offer.uses_up else ""
    if item and item.max_charges:
        left = f"{item.charges}/{item.max_charges}"
    slow = f"CT {action.ct}" if action.ct else ""
    source = item.name if item and fold(item.name) != fold(action.name) else ""
    icon, tone = _look(scene, offer)
    verb = "Roll" if action.check or not item else "Use"
    return ActionRow(
        key=offer.key,
        slug=slug(offer.lasting_key),
        query=urlencode({"action": offer.key}),
        name=action.name,
        icon=icon,
        tone=tone,
        corner=next(filter(None, [left, *action.costs, check]), ""),
        amount=amount,
        facts=dotted(amount, action.element, check, *action.costs, slow, source, left),
        verb="" if offer.must_be_aimed and not offer.is_for_oneself(scene.book) else verb,
    )


def of_items(scene: Scene) -> dict[str, ActionRow]:
    """By the key of each item that can act now."""
    offers = Repertoire(scene.book, scene.sheet, scene.day).every.values()
    return {offer.item_key: row_of(scene, offer) for offer in offers if offer.item}


def _look(scene: Scene, offer: Offer) -> tuple[str, str]:
    icon, tone = _ELEMENTS.get(fold(offer.action.element)) or _LOOKS[offer.action.effect]
    if offer.is_attack:
        return "sword", tone
    return "flask-round" if offer.uses_up and offer.is_for_oneself(scene.book) else icon, tone


def _check(scene: Scene, offer: Offer, values: Names) -> str:
    check = offer.action.check
    if not check or skill_of(scene.book, scene.sheet, check):
        return check
    chance = chance_from(check, values)
    return f"{chance.terms[0].label} {chance.value}" if is_name(check) else f"Check {chance.value}"


def amount_of(action: Action, values: Names | None = None) -> str:
    """What it comes to with these values, or as it is written, and when."""
    when = "" if action.usable is Usable.ALWAYS else action.usable
    return ", ".join(filter(None, [_amount(action, values), when]))


def _amount(action: Action, values: Names | None) -> str:
    if action.formula:
        amount = action.formula
        if values is not None and not needs_target(action):
            amount = parse(amount).brief(values)
        return _AMOUNTS.get(action.effect, "{}").format(amount.replace("*", " × "))
    if action.statuses:
        return listed(action.statuses)
    return f"Cures {listed(action.cures)}" if action.cures else ""
