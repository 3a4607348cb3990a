"""An FFRPG party whose numbers are those of the book's examples."""

import pytest

from rules.engine.actions.action import Action, Does, Targets
from rules.engine.sheet import Item, Slot
from tests.acting import having
from tests.builds import BUILDS
from tests.playing import add_character

FIRE = Action(
    name="Fire",
    mp=7,
    check="M.ACC",
    targets=Targets.EITHER,
    effect=Does.MAGICAL,
    formula="4*MAG + d8",
    element="Fire",
)
CURE = Action(name="Cure", mp=5, effect=Does.HEAL, formula="4*MAG + d8")
RIFLE = Item(name="Rifle", slot=Slot.WEAPON, equipped=True, item_class="Rifles", tier=1)


@pytest.fixture
def hero(hero_in):
    """ACC 92 (level 1, 2 × AGI 10, a Thief's 20, Guns 50 and 1 from gear), and M.ACC 113."""
    sight = Item(name="Sight", slot=Slot.ACCESSORY, equipped=True, bonuses={"ACC": 1})
    return having(
        hero_in("ffrpg-3e", skills={"Guns": 50, "Acrobatics": 40}),
        mp=21,
        max_mp=21,
        items={"rifle": RIFLE, "sight": sight, "potion": Item(name="potion", quantity=3)},
        actions={"fire": FIRE, "cure": CURE},
    )


@pytest.fixture
def someone(hero, gm, other_player):
    """`someone(name, ARM=10)` has ARM 10, and EVA and M.EVA of 16 plus what is given."""

    def someone(name, *, npc=False, hp=70, **bonuses):
        owner = gm if npc else other_player
        scores = BUILDS["ffrpg-3e"]["attributes"] | {"VIT": 10, "SPR": 10}
        how = {"name": name, "npc": npc, "hp": hp, "attributes": scores}
        made = add_character(hero.campaign, owner, BUILDS["ffrpg-3e"], **how)
        # VIT and SPR 10 add a quarter to armour.
        worn = {k: n * 4 // 5 if "ARM" in k else n for k, n in bonuses.items()}
        return having(
            made, items={"m": Item(name="Mail", slot=Slot.BODY, equipped=True, bonuses=worn)}
        )

    return someone
