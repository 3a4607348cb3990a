"""A write makes no more queries for more characters or rows, and does its thinking unlocked."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.bestiary import services as bestiary
from campaigns.bestiary.lines import groups_from
from campaigns.fights import ending, roster
from campaigns.requests import contests, services
from campaigns.shops import stash
from campaigns.shops.rewards import Rewards, give_rewards
from campaigns.table import levels, rest
from characters.ledger.batches import batched
from characters.ledger.ledger import Ledger, replay
from characters.sheet import edits
from rules.admin.draft import Draft
from rules.engine.changes import Change
from rules.engine.statuses.texts import Given
from rules.saving import Saving
from tests.builds import BUILDS
from tests.filling import then_undone
from tests.playing import add_character, fresh, own_rulebook
from tests.rules.editing import confirm, revert, upload

STEALTH = services.Terms(skill="stealth")


def queries_of(work):
    with CaptureQueriesContext(connection) as made:
        work()
    return len(made)


def hurt(gm, campaign, ids):
    return edits.edit_many(gm, campaign, dict.fromkeys(ids, edits.shift("hp", -5)), "A trap")


def whole_fight(gm, campaign, ids):
    foes = groups_from(campaign, f"Goblin ×{len(ids)}, HP 40")
    fight = roster.start_fight(gm, campaign, roster.FightPlan(foes=foes))
    poison = edits.give_status(campaign.book, Given("Poison", 1, 4))
    edits.edit_many(gm, campaign, dict.fromkeys(ids, poison), "Fumes")
    services.roll_unseen(gm, campaign, ids, services.Terms(skill="awareness"))
    ending.end_fight(gm, campaign, fight.pk, ids, Rewards(xp=10))
    roster.reopen(gm, campaign, fight.pk)


def guards(gm, campaign, ids):
    sides = [contests.Side("Guard", rating=30)] * len(ids)
    contests.start_contest(gm, campaign, sides, sides, "awareness", STEALTH)


WRITES = {
    "unseen roll": lambda *who: services.roll_unseen(*who, STEALTH),
    "request": lambda *who: services.ask_for(*who, STEALTH),
    "change, taken back": lambda *who: edits.take_back(who[0], (hurt(*who) + hurt(*who))[0]),
    "rest": lambda *who: (hurt(*who), rest.rest(*who[:2], rest.Terms(who=who[2]))),
    "rewards": lambda *who: give_rewards(*who, Rewards(xp=10, gil=10)),
    "level, taken back": lambda *who: edits.take_back(
        who[0], levels.grant_level(*who, 1, free=True)[0]
    ),
    "fight": whole_fight,
    "contest": guards,
}


def test_a_larger_party_takes_no_more_queries(campaign_in, gm, player, settings):
    settings.BEHIND_HTTPS, campaign = True, campaign_in("ffrpg")
    ids = [add_character(campaign, player, BUILDS["ffrpg"]).pk for _ in range(5)]

    def queries(write, some):
        with then_undone():
            return queries_of(lambda: write(gm, campaign, some))

    few, many = ({k: queries(write, ids[:n]) for k, write in WRITES.items()} for n in (2, 5))
    assert many == few


def test_sharing_the_purse_among_more_takes_no_more_queries(campaign, bob, gm, player):
    def queries():
        give_rewards(gm, campaign, [bob.pk], Rewards(gil=600, to_purse=True))
        hero = fresh(bob)
        return queries_of(lambda: stash.share_out(gm, hero, 600))

    alone = queries()
    for _ in range(4):
        add_character(campaign, player, BUILDS[campaign.system.key])
    assert queries() == alone


def test_a_read_inside_a_batch_finds_what_was_written_before_it(bob, gm):
    ledger = Ledger(gm)
    with batched():
        for left in (490, 480):
            ledger.write(bob, [Change("gil", amount=-10)], "A toll")
            assert fresh(bob).sheet.gil == replay(bob).gil == left


def test_a_batch_loses_only_what_a_savepoint_takes_back(bob, gm):
    with batched():
        Ledger(gm).write(bob, [Change("gil", amount=-10)], "A toll")
        with then_undone():
            Ledger(gm).write(fresh(bob), [Change("gil", amount=-100)], "A bribe")
    assert fresh(bob).sheet.gil == replay(bob).gil == 490


def test_a_longer_import_and_its_revert_take_no_more_queries(campaign, the_gm):
    book = own_rulebook(campaign)

    def queries(rows):
        lines = ["Skill,Task,Modifier", *(f"Heal,Case {n},5" for n in range(rows))]
        preview = upload(the_gm, book, "\n".join(lines))
        counts = [queries_of(lambda: confirm(the_gm, book, preview))]
        assert book.skills.get(key="heal").tasks.filter(name__startswith="Case").count() == rows
        return [*counts, queries_of(lambda: revert(the_gm, book))]

    queries(1)
    assert queries(60) == queries(2)


@pytest.mark.parametrize(("owner", "step"), [(Draft, "clashes"), (Saving, "update")])
def test_an_import_is_worked_out_in_no_transaction(campaign, the_gm, monkeypatch, owner, step):
    book, depths, real = own_rulebook(campaign), set(), getattr(owner, step)
    preview = upload(the_gm, book, "Skill,Task,Modifier\nHeal,Burns,5")

    def watched(*args):
        depths.add(len(connection.atomic_blocks))
        return real(*args)

    monkeypatch.setattr(owner, step, watched)
    assert confirm(the_gm, book, preview).status_code == 302
    assert revert(the_gm, book).status_code == 302
    assert depths == {len(connection.atomic_blocks)}


def test_a_monster_that_changes_during_an_import_keeps_that_change(campaign_in, gm):
    campaign = campaign_in("ffrpg")
    rows = bestiary.imported(campaign, [{"Name": "Bat", "HP": "9"}])
    bestiary.import_rows(gm, campaign, bestiary.imported(campaign, [{"Name": "Bat", "MP": "4"}]))
    bestiary.import_rows(gm, campaign, rows)
    (both,) = bestiary.imported(campaign_in("ffrpg"), [{"Name": "Bat", "HP": "9", "MP": "4"}])
    assert campaign.bestiary.monsters() == [both.after]
