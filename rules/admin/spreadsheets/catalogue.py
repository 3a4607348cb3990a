"""Rewrites a row of a GM's own list of items or spells in the columns of an export.

A column of an export is taken at its word, and the others only fill in for those that the file
lacks. Whatever is not understood goes into the note, under its column's heading.
"""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.utils.text import capfirst

from rules.admin.spreadsheets.cells import choice, whole_number
from rules.admin.spreadsheets.columns import BONUS
from rules.admin.spreadsheets.matching import Upload
from rules.compound import bonus_in, line_of, parts
from rules.engine.actions.action import Does, Targets
from rules.engine.errors import Refused, blaming
from rules.engine.formulas import is_name, name_key
from rules.engine.gear import class_of
from rules.engine.names import find, fold, name_of, spelling, tidy
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Item, Slot
from rules.engine.statistics import bonus_names
from rules.engine.systems import SYSTEMS
from rules.engine.wording import number
from rules.models import Ware
from rules.models.catalogue import EFFECTS, TARGETS

ELEMENTS = ("Fire", "Ice", "Lightning", "Water", "Wind", "Earth", "Bio", "Holy", "Shadow")
"""Those that tell "Fire Strike" from "Blind Strike", besides any that the catalogue has."""
_NOTHING = re.compile(r"[-–—]+|n/a", re.IGNORECASE)
_AS_TYPED = ("name", "item_class", "school", "element", "abilities", "note")
_NOT_SOLD = ("artifact", "artefact", "legendary")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:[,.'’\s][0-9]{3})+")
_TARGETS = {"single": Targets.ONE, "single/group": Targets.EITHER}
_GROUPS = ("party", "all")
_EFFECT = re.compile(
    r"(?P<what>hp|mp|revive) ?[+:=] ?(?P<amount>max|[0-9]+)\b|cures? ?:(?P<cures>.+)", re.IGNORECASE
)
_IN_WORDS = re.compile(r"^(?:restores |heals |\+)([0-9]+) ([hm]p)\b", re.IGNORECASE)
_RESTORES = {"hp": Does.HEAL, "mp": Does.MP, "revive": Does.REVIVE}
_SLOT_WORDS = {"weapon": Slot.WEAPON, "shield": Slot.SHIELD, "accessor": Slot.ACCESSORY}
_HELPFUL = re.compile("strengthen|barrier|recovery|support")
_OF_A_SPELL = ("roll", "effect", "formula", "element", "statuses", "cures")


class Translator:
    def __init__(self, rules: Rulebook, upload: Upload) -> None:
        self.rules, self.upload, self.combat = rules, upload, SYSTEMS[rules.system].combat
        self.headings, self.bonus_names = upload.headings, bonus_names(rules)
        acting = (*rules.wares.values(), *rules.spells.values())
        self.elements = {fold(name): name for name in (*(r.element for r in acting), *ELEMENTS)}
        self.schools = {row.school for row in rules.spells.values()}
        self.slots = {fold(row.item_class): row.slot for row in rules.wares.values() if row.slot}
        self.slots |= {fold(row.name): Slot.WEAPON for row in rules.weapon_classes.values()}
        self.slots.pop("", None)
        classes = (upload.fields(cells).get("item_class", "") for _, cells in upload.rows)
        slots = Counter(map(self.slot_of, classes))
        self.usual_slot = next((s for s, n in slots.items() if 2 * n > len(upload.rows)), "")
        """That of most of the list's classes."""

    def slot_of(self, text: str) -> str:
        """By a class's name, or the slot's own."""
        by_word = (slot for word, slot in _SLOT_WORDS.items() if word in fold(text))
        return self.slots.get(fold(text)) or next(by_word, "")

    def cells(self, row: Any, cells: list[str]) -> dict[str, str]:
        """`row` is the one that they are for, as it stands."""
        return (_Item if isinstance(row, Ware) else _Spell)(self, row, cells).result()


class _Entry:
    def __init__(self, translator: Translator, row: Any, cells: list[str]) -> None:
        self.list, self.row, self.rules = translator, row, translator.rules
        fields = translator.upload.fields(cells)
        self.cells = {n: "" if _NOTHING.fullmatch(text) else text for n, text in fields.items()}
        self.cells |= {name: fields[name] for name in _AS_TYPED if name in fields}
        self.given = set(fields)
        self.notes = translator.upload.kept(cells)

    def work_out(self) -> None:
        raise NotImplementedError

    def is_magical(self) -> bool:
        """Asked of a formula when nothing says what it does."""
        return True

    def result(self) -> dict[str, str]:
        self._targets()
        self._effect()
        self._formula()
        self.work_out()
        if self.cells.get("formula") and not self.value("effect"):
            self.cells["effect"] = Does.MAGICAL if self.is_magical() else Does.PHYSICAL
        if self.notes:
            self.cells["note"] = self._note()
        fields = {"key", *(field.name for field in self.row._meta.fields)}
        return {name: text for name, text in self.cells.items() if name in fields}

    def value(self, name: str) -> Any:
        """As the row will have it."""
        return self.cells.get(name, getattr(self.row, name))

    def fill(self, name: str, text: str) -> None:
        if text and not self.cells.get(name):
            self.cells[name] = text

    def keep(self, name: str) -> str:
        """Puts a cell in the note, and returns it."""
        self.notes[self.list.headings[name]] = text = self.cells.get(name, "")
        return text

    def number(self, name: str) -> int:
        with blaming(name):
            return whole_number(self.cells.get(name) or "0")

    def _note(self) -> str:
        """Its own words stay, and the lines of an earlier import are replaced."""
        lines = {f"{capfirst(k.replace('_', ' '))}:": tidy(text) for k, text in self.notes.items()}
        starts = tuple(map(fold, lines))
        own = [old for old in self.value("note").splitlines() if not fold(old).startswith(starts)]
        return "\n".join([*own, *(f"{start} {text}" for start, text in lines.items() if text)])

    def _targets(self) -> None:
        if not (text := fold(self.cells.get("targets", ""))):
            return
        try:
            self.cells["targets"] = _TARGETS.get(text) or choice(text, TARGETS)
        except Refused:
            self.keep("targets")
            self.cells["targets"] = Targets.GROUP if text in _GROUPS else ""

    def _effect(self) -> None:
        """Reads HP+50, Restores 50 HP, revive:max and cure:Blind|Sleep. It has only one amount."""
        text = tidy(self.cells.get("effect", ""))
        with suppress(Refused):
            self.cells["effect"] = choice(text, EFFECTS)
            return
        found = _EFFECT.match(_IN_WORDS.sub(r"\2+\1", text))
        if text and not (found and found[0] == found.string):
            self.keep("effect")
        # Words that say nothing of the row's formula leave that, and what it stands for, alone.
        if text or "formula" not in self.given:
            self.cells.pop("effect", None)
        if found and found["cures"]:
            self.fill("cures", found["cures"])
        elif found:
            self.cells["effect"] = does = _RESTORES[found["what"].lower()]
            most = "Target Max MP" if does is Does.MP else "Target Max HP"
            self.fill("formula", found["amount"] if found["amount"].isdigit() else most)

    def _formula(self) -> None:
        attribute = self.cells.get("attribute", "")
        if not is_name(attribute) and re.search("[-+]", attribute):
            attribute = f"({attribute})"
        scale, of_mag = self.number("scale"), self.number("mag_scale")
        if scale and not attribute:
            raise Refused("A scale needs an attribute to multiply.", "scale")
        terms = [
            f"{scale} × {attribute}" if scale else attribute,
            f"{of_mag} × MAG" if of_mag else "",
            self.cells.get("dice", ""),
        ]
        self.fill("formula", " + ".join(filter(None, terms)))


class _Spell(_Entry):
    def work_out(self) -> None:
        if school := self.cells.get("school"):
            self.cells["school"] = spelling(school, [self.row.school, *sorted(self.list.schools)])
        if "type" in self.given:
            self._type(fold(self.cells["type"]))

    def _type(self, text: str) -> None:
        found = re.search(r"elemental\((?!special)([^)]+)\)", text)
        if found:
            self.fill("element", self.list.elements.get(found[1]) or found[1].title())
        if not found or found[0] != text:
            self.keep("type")
        # Such as an enchantment that makes a weapon inflict it, which must not land on the caster.
        if not text and self.value("targets") == Targets.SELF and self.cells.get("statuses"):
            self.keep("statuses")
            self.cells["statuses"] = ""
        # Black magic of that type drains its target.
        hostile = not _HELPFUL.search(text) or fold(self.value("school")) == "black"
        if self.cells.get("formula"):
            harm = Does.PHYSICAL if "physical" in text else Does.MAGICAL
            self.fill("effect", harm if hostile else Does.HEAL)
        strikes = self.cells.get("formula") or not _HELPFUL.search(text)
        if text and hostile and strikes and "roll" not in self.given:
            self.fill("roll", self._accuracy())

    def _accuracy(self) -> str:
        """The statistic that a spell hits with, where the system has one apart from a weapon's."""
        names = list(self.list.combat.attacks)[1:]
        return next((name for name in names if find(self.rules.statistics, name)), "")


class _Item(_Entry):
    def work_out(self) -> None:
        self._price()
        self._slot()
        bonuses = {n.removeprefix(BONUS): self.number(n) for n in self.cells if n.startswith(BONUS)}
        if abilities := self.cells.get("abilities"):
            left = [each for each in parts(abilities) if not self._ability(each, bonuses)]
            if left != parts(abilities):
                self.cells["abilities"] = "; ".join(left)
        if bonuses and "bonuses" in self.given:
            self.cells["bonuses"] += f", {line_of(bonuses)}"
        elif bonuses:
            self.cells["bonuses"] = line_of(self.row.bonuses | bonuses)
        if self.value("slot") == Slot.WEAPON:
            self._weapon()

    def is_magical(self) -> bool:
        return "MAG" in self.cells["formula"].upper() and self.value("slot") != Slot.WEAPON

    def _price(self) -> None:
        for name in ("availability", "price"):
            if fold(self.cells.get(name, "")) in _NOT_SOLD:
                self.keep(name)
                self.cells[name] = ""
        if price := self.cells.get("price"):
            price = re.sub(r"(?i)\s?g(il)?$", "", price)
            # Gil has no fractions, so a separator before three digits marks thousands.
            self.cells["price"] = re.sub(r"\D", "", price) if _THOUSANDS.fullmatch(price) else price
        if (lot := self.number("lot")) > 1 and (whole := self.number("price")):
            self.notes["Sold"] = f"{lot} for {number(whole)} G"
            self.cells["price"] = str(-(-whole // lot))

    def _slot(self) -> None:
        if "slot" in self.given:
            self.cells["slot"] = self.list.slot_of(self.cells["slot"]) or self.cells["slot"].lower()
        elif self.cells.get("weapon_skill"):
            self.fill("slot", Slot.WEAPON)
        else:
            self.fill("slot", self.list.slot_of(self.cells.get("item_class", "")))
            if self.cells.get("abilities") and not (self.row.slot or "effect" in self.given):
                self.fill("slot", self.list.usual_slot)

    def _ability(self, text: str, bonuses: dict[str, int]) -> bool:
        """Takes what it can from one ability, and returns whether its words can go."""
        name, amount = bonus_in(text) or ("", 0)
        known = self.list.bonus_names.get(name_key(name))
        if known and self.value("slot") and "bonuses" not in self.given:
            bonuses[known] = bonuses.get(known, 0) + amount
            return True
        label, _, rest = fold(text).partition(":")
        if label == "spell" and "formula" not in self.given:
            self._cast(rest)
        # Ammunition does nothing by itself.
        elif self.value("slot") == Slot.WEAPON or self.cells.get("formula"):
            if label.endswith(" strike") and "element" not in self.given:
                self.fill("element", self.list.elements.get(label.removesuffix(" strike"), ""))
            if (label, rest) == ("target", "group"):
                self.fill("targets", Targets.GROUP)
        return False

    def _cast(self, name: str) -> None:
        if key := find(self.rules.spells, name):
            for field in _OF_A_SPELL:
                value = getattr(self.rules.spells[key], field)
                self.fill(field, value if isinstance(value, str) else line_of(value))

    def _weapon(self) -> None:
        """Leaves out what its class says already, so that it goes on following the class."""
        weapon = Item(name="", item_class=self.value("item_class"))
        kind = class_of(self.rules, weapon)
        skill = name_of(self.rules.skills, kind.skill) if kind else ""
        if fold(self.cells.get("weapon_skill", skill)) != fold(skill):
            self.keep("weapon_skill")
        if self.cells.get("formula") and "formula" not in self.given:
            tier = self.number("tier") if "tier" in self.given else self.row.tier
            usual = self.list.combat.weapon_damage(self.rules, replace(weapon, tier=tier))
            if _terms(usual) == _terms(self.cells["formula"]):
                self.cells |= {"formula": "", "effect": ""}


def _terms(formula: str) -> list[str]:
    """The same for two ways to write one weapon's damage."""
    return re.findall(r"\w+|[-+/]", re.sub(r"\b1d", "d", formula.lower()))


def told_apart(upload: Upload) -> list[tuple[int, list[str]]]:
    """Drops a row that repeats another. A name that another class or school has gets its own."""
    rows, groups = dict[tuple[str, ...], tuple[int, list[str]]](), dict[str, str]()
    at = upload.matches.index("name")
    for line, cells in upload.rows:
        fields = upload.fields(cells)
        name, group = fields["name"], fields.get("item_class") or fields.get("school", "")
        taken = groups.setdefault(fold(name), fold(group)) != fold(group)
        named = f"{name} ({group})" if name and group and taken and not fields.get("key") else name
        rows.setdefault(tuple(cells), (line, [*cells[:at], named, *cells[at + 1 :]]))
    return list(rows.values())
