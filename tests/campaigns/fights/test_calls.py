"""The bar says whose turn it is, to whoever has to play it."""

from bs4 import BeautifulSoup

from campaigns.fights import roster, turns
from tests.campaigns.fights.turning import Played, foes


def page_of(client, url):
    return BeautifulSoup(client.get(url).text, "html.parser")


def test_a_turn_waits_for_its_player_or_for_the_gm_to_whom_a_player_passed_it(
    hero_in, gm, player, me, the_gm, neighbour, load_dice
):
    load_dice(4)
    fight = Played(hero_in("ffrpg").campaign, foes(count=2))

    def bars():
        pages = (page_of(client, "/calls/") for client in (me, neighbour, the_gm))
        return [[each.text for each in page.select(".call b")] for page in pages]

    assert bars() == [[], [], []]
    fight.next()
    assert bars() == [["Kessa’s turn"], [], []]
    assert page_of(me, "/rules/").title.text.startswith("(1) Your turn · ")
    fight.next(by=player)
    assert bars() == [[], [], ["Goblin A’s turn"]]
    fight.next()
    assert bars() == [[], [], []]
    fight.move(turns.give_turn, fight["Kessa"].pk)
    roster.end_locked(gm, fight.campaign.fights.get())
    assert bars() == [[], [], []]
