"""Times the writes that touch a whole party: `python -m tests.benchmarks.parties`.

It calls their services, since a page holds the lock for little else.
"""

import argparse
import gc

from tests.benchmarks.site import throwaway_site
from tests.benchmarks.stopwatch import heading, timed


def play(system, times):
    from campaigns.bestiary.lines import groups_from  # noqa: PLC0415
    from campaigns.fights import ending, roster, turns  # noqa: PLC0415
    from campaigns.members.services import remove  # noqa: PLC0415
    from campaigns.requests import contests, forecast, services  # noqa: PLC0415
    from campaigns.shops.rewards import Rewards, give_rewards  # noqa: PLC0415
    from campaigns.table import levels, rest  # noqa: PLC0415
    from characters.sheet import edits  # noqa: PLC0415
    from rules.engine.statuses.texts import Given  # noqa: PLC0415
    from tests.benchmarks.evenings import furnish  # noqa: PLC0415

    table = furnish(system, times)
    gm, campaign, ids = table.gm, table.campaign, [each.pk for each in table.party]
    stealth = services.Terms(skill="stealth")
    services.cancel(gm, campaign.requests.filter(open=True).first())
    edits.edit_many(gm, campaign, dict.fromkeys(ids, edits.shift("max_hp", 50)), "Hardy")
    gc.collect()
    gc.freeze()
    heading(f"{len(ids)} characters, {system}")
    sides = [contests.Side("Wedge", table.party[1])], [contests.Side("Guard", rating=30)] * 20
    with timed("A contest’s odds, against 20 guards"):
        forecast.forecast(campaign, *sides, "acrobatics", stealth)
    with timed("An unseen roll"):
        services.roll_unseen(gm, campaign, ids, stealth)
    with timed("A request"):
        request = services.ask_for(gm, campaign, ids, stealth)
    services.cancel(gm, request)
    with timed("A contest, against 20 guards"):
        contests.start_contest(gm, campaign, *reversed(sides), "acrobatics", stealth)
    with timed("A change of HP"):
        entries = edits.edit_many(gm, campaign, dict.fromkeys(ids, edits.shift("hp", -5)), "Trap")
    edits.edit_many(gm, campaign, dict.fromkeys(ids, edits.shift("hp", -5)), "Trap")
    with timed("Taking it back"):
        edits.take_back(gm, entries[0])
    with timed("A rest"):
        rest.rest(gm, campaign, rest.Terms(who=ids), campaign.day)
    with timed("Rewards"):
        give_rewards(gm, campaign, ids, Rewards(xp=100, gil=100))
    with timed("A level"):
        entries = levels.grant_level(gm, campaign, ids, 1, free=True)
    with timed("Taking it back"):
        edits.take_back(gm, entries[0])
    foes = groups_from(campaign, f"Goblin ×{min(6 * times, 20)}, HP 40, Bite 2*STR + d6")
    with timed("Starting a fight"):
        fight = roster.start_fight(gm, campaign, roster.FightPlan(foes=foes))
    poison = edits.give_status(campaign.book, Given("Poison", 1, 4))
    with timed("A status"):
        edits.edit_many(gm, campaign, dict.fromkeys(ids, poison), "Fumes")
    with timed("The first turn"):
        turns.next_turn(gm, campaign, fight.pk, fight.turn)
    with timed("An unseen roll in it"):
        services.roll_unseen(gm, campaign, ids, services.Terms(skill="awareness"))
    with timed("Ending it, with rewards"):
        ending.end_fight(gm, campaign, fight.pk, ids, Rewards(xp=100, gil=100))
    with timed("Reopening it"):
        roster.reopen(gm, campaign, fight.pk)
    with timed("A member leaves, with the house rules"):
        remove(gm, campaign.memberships.get(user=table.party[3].owner))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--system", default="ffrpg")
    options = parser.parse_args()
    with throwaway_site():
        for size in options.sizes:
            play(options.system, size)


if __name__ == "__main__":
    main()
