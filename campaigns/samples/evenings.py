"""An evening's play for each sample campaign, with rolls of every kind and real dice."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from campaigns.models import Ask, Campaign, Post, Request
from campaigns.notes import services as notes
from campaigns.recaps import drafts
from campaigns.recaps import services as recaps
from campaigns.requests import contests
from campaigns.requests import services as requests
from campaigns.requests.contests import Side
from campaigns.requests.services import Terms
from campaigns.shops import services as shops
from campaigns.shops import stash
from campaigns.shops.lines import Line
from campaigns.table import dice_box
from campaigns.table.days import advance_day
from campaigns.timeline import services as posts
from campaigns.timeline.reading import mark_read
from campaigns.timeline.services import Draft
from characters.models import Character, Secrecy
from characters.models.campaign import User
from characters.rolls import pins
from characters.rolls.services import RollOptions, make_roll
from characters.sheet import edits
from rules.engine.checks import Attempt
from rules.engine.rulebook import Task
from rules.engine.statuses.texts import Given


@dataclass(frozen=True)
class Evening:
    gm: User
    campaign: Campaign
    party: dict[str, Character]

    def roll(
        self, name: str, skill: str, *, die: int | None = None, secrecy: str = "", **how: Any
    ) -> None:
        character = self.party[name]
        options = RollOptions(typed=(die,), secrecy=secrecy)
        make_roll(character.owner, character, Attempt(skill=skill, **how), options)

    def pin(self, name: str, *skills: str) -> None:
        """A use is written after its skill: `heal/first-aid`."""
        character = self.party[name]
        for skill in skills:
            pins.pin(character.owner, character, *skill.split("/"))

    def id(self, name: str) -> str:
        return str(self.party[name].pk)

    def change(self, name: str, change: edits.Edit, reason: str) -> None:
        edits.edit(self.gm, self.party[name], change, reason)

    def band(self, key: str) -> Task:
        band = self.campaign.book.bands[key]
        return Task(key=band.key, name=band.name, number=band.number)

    def ask(self, names: list[str], terms: Terms) -> Request:
        return requests.ask_for(self.gm, self.campaign, [self.party[n].pk for n in names], terms)

    def answer(self, request: Request) -> None:
        while ask := request.asks.filter(state=Ask.State.OPEN).first():
            self.roll(ask.name, ask.skill)

    def contest(self, names: list[str], against: str, others: list[Side], terms: Terms) -> None:
        actors = [Side(name, Character.objects.get(pk=self.party[name].pk)) for name in names]
        self.answer(contests.start_contest(self.gm, self.campaign, actors, others, against, terms))

    def narrate(self, text: str, *, to: str = "", **how: Any) -> None:
        """With `to`, a whisper to that character's player."""
        readers = frozenset([self.party[to].owner_id]) if to else None
        draft = Draft(text=text, whisper_to=readers, **{"voice": Post.Voice.NARRATION, **how})
        posts.write(self.gm, self.campaign, draft)

    def say(self, name: str, text: str) -> None:
        """As one of the party, or else as an NPC."""
        if character := self.party.get(name):
            draft = Draft(text=text, voice=Post.Voice.SPEECH, character=character.pk)
            posts.write(character.owner, self.campaign, draft)
        else:
            self.narrate(text, voice=Post.Voice.SPEECH, name=name)

    def talk(self, name: str, text: str) -> None:
        posts.write(self.party[name].owner, self.campaign, Draft(text=text))

    def reply(self, text: str) -> None:
        """The GM's, to the latest roll."""
        self.narrate(text, roll=self.campaign.rolls.all()[0].uuid)

    def catch_up(self) -> None:
        """Everyone has read this far."""
        newest = self.campaign.events.all()[0].uuid
        for membership in self.campaign.memberships.select_related("user"):
            mark_read(membership.user, self.campaign, newest)

    def unseen(self, name: str, skill: str, reason: str) -> None:
        terms = Terms(skill=skill, reason=reason, secrecy=Secrecy.UNSEEN)
        requests.roll_unseen(self.gm, self.campaign, [self.party[name].pk], terms)

    def open_shop(self, name: str, *stock: Line) -> None:
        shops.open_shop(self.gm, self.campaign, shops.ShopPlan(name=name, stock=stock))

    def put_by(self, name: str, thing: str, gil: int) -> None:
        """Into the party's stash."""
        character = self.party[name]
        counts = {key: 1 for key, item in character.sheet.items.items() if item.name == thing}
        stash.move(character.owner, character, counts, gil, putting=True)

    def wrap_up(self, title: str) -> None:
        recap = drafts.draft(self.campaign, 0, "")
        assert recap
        recaps.wrap_up(self.gm, self.campaign, None, recap.upto, title, recap.body)

    def take_notes(self, story: str, secret: str) -> None:
        gm, campaign = self.gm, self.campaign
        dice_box.roll_dice(gm, campaign, "2d6+3", reason="Hours until the weather turns")
        notes.add(gm, campaign, notes.Writing("What they don’t know", secret, "gms"))
        notes.add(gm, campaign, notes.Writing("The story so far", story, "everyone"))


def _guards(name: str, rating: int, count: int) -> list[Side]:
    return [Side(f"{name} {n}", rating=rating) for n in range(1, count + 1)]


def _d12(e: Evening) -> None:
    e.pin("Odile Sparks", "craft-item/craft", "alchemy/potion", "appraising")
    e.narrate("Snow has shut the road. The inn at the toll gate has one fire and no guests.")
    rod = {"name": "Fire rod", "level": 3, "learnable": 3}
    e.roll("Odile Sparks", "craft-item", use="craft", answers=rod, die=9)
    advance_day(e.gm, e.campaign, 6, today=1)
    axe = {"name": "Bearded axe", "level": 2, "price": 600}
    e.roll("Brannock", "weaponsmithing", use="forge", answers=axe, die=7)
    e.roll("Mother Ysolde", "survival:Mountains", reason="Supper and a dry cave")
    e.roll(
        "Wren", "acrobatics", use="hazard", answers={"damage": 18}, reason="The rope bridge goes"
    )
    e.roll("Wren", "pick-pocket", task="tricky", reason="The toll keeper’s keys")
    e.catch_up()
    e.narrate("The rope was cut, not frayed.", to="Odile Sparks")
    e.roll("Odile Sparks", "climbing", secrecy=Secrecy.PRIVATE, reason="A look at the tower, alone")
    e.unseen("Brannock", "direction-sense", "Are they going in circles?")
    wrestling = Terms(skill="disarm", reason="The gate’s brass sentry")
    e.contest(["Brannock"], "disarm", [Side("Brass sentry", rating=2)], wrestling)
    e.take_notes(
        "The pass has been shut since the **great clock** stopped. The toll keeper blames rust.",
        "The toll keeper stopped the clock. Its *pendulum* is under his bed.",
    )
    e.narrate("The icefall groans. Someone has to go first.")
    e.ask(list(e.party), Terms(skill="climbing", difficulty=e.band("tricky"), reason="The icefall"))
    e.roll("Brannock", "climbing")


def _boogey(e: Evening) -> None:
    e.pin("Sister Amabel", "heal/first-aid", "insight", "perception")
    e.narrate("The stair ends at a pit. On the far side, someone has left a lantern burning.")
    e.say("Sir Bob", "“I have jumped wider. Not in armour, but wider.”")
    e.roll("Sir Bob", "athletics", task="easy", die=54, reason="Jumping the pit")
    e.change("Nyx", edits.shift("hp", -31), "A dart trap")
    e.change("Nyx", edits.give_status(e.campaign.book, Given("Poison", 1, None)), "A dart trap")
    e.roll("Sister Amabel", "heal", use="first-aid", answers={"target": e.id("Nyx")}, die=18)
    e.catch_up()
    e.roll("Sister Amabel", "insight", use="scan", answers={"subject": "the guide"}, die=8)
    scroll = {"name": "Scroll of Thunder", "level": 2}
    e.roll("Magister Quill", "arcana", use="make-item", answers=scroll, die=31)
    e.roll("Nyx", "thievery", secrecy=Secrecy.PRIVATE, reason="Pocketing the idol’s eye")
    e.unseen("Magister Quill", "insight", "The guide is lying")
    spot = Terms(skill="perception", secrecy=Secrecy.BLIND, reason="Something on the ceiling")
    e.answer(e.ask(["Sir Bob"], spot))
    sneak = Terms(skill="stealth", reason="Past the goblins’ fire")
    e.contest(["Nyx"], "perception", _guards("Goblin", 36, 3), sneak)
    e.take_notes(
        "Manwich’s well has run dry, and something is **singing** at the bottom of it.",
        "The guide works for the singer. The third stair is a lever.",
    )
    gas = Terms(skill="endurance", difficulty=e.band("difficult"), hidden=True, reason="Bad air")
    e.ask(["Nyx", "Magister Quill"], gas)


def _frogg(e: Evening) -> None:
    e.pin("Fiddlewick", "perform", "speechcraft", "acrobatics")
    e.narrate("The wagon creaks into Oakum at dusk, one wheel short of a full set.")
    e.roll("Fiddlewick", "perform", use="level-roll")
    e.roll("Fiddlewick", "perform", die=12, reason="The market square at dusk")
    e.reply("The hat comes back heavy. There is a button in it, too.")
    e.catch_up()
    tonic = {"name": "Hi Potion", "price": 150}
    e.roll("Doctor Marrow", "alchemy", use="brew", answers=tonic, die=22)
    e.roll(
        "Big Tansy", "athletics", task="easy", die=9, reason="Lifting the wagon out of the ditch"
    )
    e.roll("Moth", "thievery", secrecy=Secrecy.PRIVATE, die=14, reason="The mayor’s watch")
    e.unseen("Big Tansy", "perception", "A face in the crowd, three towns running")
    e.answer(e.ask(["Moth"], Terms(skill="insight", secrecy=Secrecy.BLIND, reason="The sheriff")))
    bluff = Terms(skill="speechcraft", reason="Of course we have a permit")
    e.contest(["Fiddlewick"], "insight", [Side("The sheriff", rating=41)], bluff)
    e.take_notes(
        "The troupe owes **400 gil** on the wagon, and the harvest fair is in three days.",
        "The face in the crowd is Fiddlewick’s old teacher, who wants the fiddle back.",
    )
    e.ask(["Moth", "Big Tansy"], Terms(skill="acrobatics", reason="The human pyramid"))


def _ffrpg(e: Evening) -> None:
    e.pin("Kessa Vane", "lockpicking")
    e.narrate(
        "Rain drums on the hangar roof. Beyond the gantry hangs the **Halcyon**, chained and dark."
    )
    e.say("Captain Rusk", "“Eleven years she was mine. Look what they have done to her paint.”")
    e.talk("Pim-Pom", "I am on late shifts this week, so expect me after ten.")
    e.say("Kessa Vane", "“Mourn later. Somebody hold the lamp.”")
    e.roll("Kessa Vane", "lockpicking", task="routine", die=21, reason="The hangar’s side door")
    e.reply("The bolt slides back. Inside it smells of oil and wet rope.")
    e.say("The night watchman", "“Who’s there? I have a whistle, and a very large friend.”")
    e.say("Gorrum", "“Larger than me?”")
    e.roll("Gorrum", "two-weapons", use="attack", answers={"first": "swords", "second": "axes"})
    e.narrate("The friend swings a boat hook before he thinks better of it.")
    e.change("Gorrum", edits.shift("hp", -14), "A boat hook")
    e.change("Kessa Vane", edits.shift("gil", 320), "The watchman’s strongbox")
    e.put_by("Kessa Vane", "Antidote", 200)
    e.wrap_up("Into the hangar")
    advance_day(e.gm, e.campaign, 1, today=1)
    e.narrate("The crew lies up in the sail loft. The watch changes every [[1d4+1]] hours.")
    e.open_shop(
        "The chandler’s back door",
        Line("Potion", price=50),
        Line("Tincture", 2, 75),
        Line("Wooden Shield", price=80),
        Line("Iron Gauntlets", 1, 65),
        Line("Grappling hook", 1, 40),
    )
    e.roll("Captain Rusk", "explosives", task="demanding", reason="Charges on the mooring mast")
    helped = {"synergy": "lore:Magic"}
    e.roll("Pim-Pom", "inquiry", answers=helped, reason="She knows how mages file things")
    e.roll("Kessa Vane", "streetwise", secrecy=Secrecy.PRIVATE, reason="A buyer for the plans")
    e.say("Gorrum", "“I can be quiet. I am only large.”")
    e.unseen("Gorrum", "awareness", "They are being followed")
    sneak = Terms(skill="stealth", reason="Across the gantry")
    e.contest(list(e.party), "awareness", _guards("Sentry", 35, 2), sneak)
    e.catch_up()
    e.narrate("That sentry wears your old guild’s ring.", to="Kessa Vane")
    search = Terms(skill="awareness", difficulty=e.band("demanding"), reason="The admiral’s study")
    everyone = [character.pk for character in e.party.values()]
    work = contests.start_groupwork(e.gm, e.campaign, everyone[0], everyone, search, bonus=None)
    e.answer(work)
    contests.pick_bonus(e.gm, work, e.campaign.groupwork_bonuses[1])
    e.answer(work)
    e.take_notes(
        "The crew means to steal the airship **Halcyon** back before the fleet sails.",
        "The admiral wants it stolen: there is a tracker in the engine.",
    )
    e.say("Captain Rusk", "“Vault first, lass. Then we take my ship.”")
    e.narrate("The mooring chain is warm to the touch. Somewhere above, something ticks.")
    storm = Terms(
        skill="vehicles:Airship", difficulty=e.band("hard"), reason="Out through the storm"
    )
    e.ask(["Captain Rusk"], storm)
    e.ask(["Gorrum", "Pim-Pom"], Terms(skill="climbing", reason="Up the mooring line"))


def _ffrpg_3e(e: Evening) -> None:
    e.pin("Tuppence", "repair")
    e.narrate("Nine days out, the salt flats give way to dunes. The lead wagon stops with a crack.")
    e.say("Tuppence", "“That was the axle, kupo. Axles are not meant to say anything.”")
    e.roll("Tuppence", "repair", task="simple", die=44, reason="A splint for the axle")
    e.reply("It will hold as far as **Brinewell**, if nobody sneezes.")
    e.roll("Sefa Longstride", "awareness", task="task:obvious-detail", reason="Dust to the south")
    e.narrate("It is a sandworm, and it has been dead for about a day.")
    e.say("Ilka Marsh", "“Only one day? Is still good. Fetch pot.”")
    hardy = {"synergy": "lore:Monsters"}
    e.roll("Ilka Marsh", "poach", answers=hardy, die=7, reason="She knows where the pearls grow")
    e.change("Ilka Marsh", edits.shift("gil", 180), "Three worm pearls")
    e.change("Dario Quell", edits.shift("hp", -6), "Ilka’s stew")
    e.talk("Dario Quell", "I would like it on record that I asked what was in it.")
    e.wrap_up("The worm in the dunes")
    advance_day(e.gm, e.campaign, 2, today=1)
    e.narrate("Brinewell’s gate is shut. The queue outside has waited for [[1d4+1]] days.")
    e.say("The gate warden", "“No water, no entry. I don’t make the rules. I only enjoy them.”")
    warden = [Side("The gate warden", rating=40)]
    e.contest(["Dario Quell"], "awareness", warden, Terms(skill="seduction", reason="Such a hat"))
    e.roll("Sefa Longstride", "climbing", secrecy=Secrecy.PRIVATE, reason="A look over the wall")
    e.roll("Tuppence", "stealth", reason="Under the warden’s window")
    e.unseen("Tuppence", "awareness", "The pumps are running, yet the well is dry")
    e.catch_up()
    e.narrate("Behind the wall the governor’s garden is green.", to="Sefa Longstride")
    creep = Terms(skill="stealth", difficulty=e.band("easy"), reason="Along the aqueduct by night")
    e.contest(["Sefa Longstride", "Tuppence"], "awareness", _guards("Pump guard", 30, 2), creep)
    e.take_notes(
        "The caravan must reach the coast before the **salt wind**, and has water for two days.",
        "The governor has turned the well into his garden. The warden would gladly see him fall.",
    )
    e.narrate("Under the pump house something is leaking, and it is not water.")
    valve = Terms(skill="systems", difficulty=e.band("challenging"), reason="The master valve")
    e.ask(["Tuppence"], valve)
    e.ask(["Ilka Marsh", "Dario Quell"], Terms(skill="swimming", reason="The cistern fills"))


PLAYS: dict[str, Callable[[Evening], None]] = {
    "zodiac-d12": _d12,
    "boogey": _boogey,
    "frogg": _frogg,
    "ffrpg": _ffrpg,
    "ffrpg-3e": _ffrpg_3e,
}
