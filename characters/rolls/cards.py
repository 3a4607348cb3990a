"""A roll as a card. A live page shows the same cards again and again, so each is rendered once."""

from functools import lru_cache

from django.template.context import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.rolls.visibility import SeenRoll


def _shown(roll: SeenRoll) -> tuple[object, ...]:
    """All that the card shows of the roll, and so all that tells one from another."""
    return (
        *(roll.uuid, roll.name, roll.title, roll.reason, roll.at, roll.day, roll.asker),
        *(roll.outcome, roll.face, roll.headline, roll.working, roll.claim, roll.belief),
        *(tuple(roll.effects), tuple(roll.gm_notes), roll.marks, len(roll.amendments)),
        *(roll.secrecy, roll.voided),
    )


@lru_cache(maxsize=512)
def _kept(*shown: object) -> list[SafeString]:
    """Room for a card's markup. Keyed by the roll itself, it would keep its whole check too."""
    return []


def _rendered(roll: SeenRoll, site: str, *, replies: bool) -> SafeString:
    if not (kept := _kept(site, replies, *_shown(roll))):
        context = {"roll": roll, "site": site, "replies": replies}
        kept.append(render_to_string("characters/rolls/card.html", context))
    return kept[0]


def roll_card(
    context: Context, roll: SeenRoll, *, controls: bool = False, site: str = ""
) -> SafeString:
    """`site` is what a copied link starts with. Without it the card has no Copy and no Reply."""
    replies = bool(site) and not context["seat"].campaign.archived
    buttons = ""
    if controls and roll.has_gm_controls:
        assert context.template is not None
        with context.push(roll=roll):
            engine = context.template.engine
            buttons = engine.get_template("characters/rolls/controls.html").render(context)
    classes = "card roll" + " hidden-roll" * bool(roll.secrecy) + " void" * roll.voided
    card = _rendered(roll, site, replies=replies)
    return SafeString(
        f'<article class="{classes}" data-roll="{roll.uuid}">{card}{buttons}</article>'
    )
