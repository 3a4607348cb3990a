"""A fight is all in the database, so a server that is killed loses none of it."""

from uuid import uuid4

import pytest

from tests.campaigns.fights.turning import Played, foes

pytestmark = pytest.mark.slow


def test_a_fight_survives_a_restart(serve, visit, hero_in, gm):
    fight = Played(hero_in("ffrpg").campaign, foes(count=2))
    fight.afflict("Kessa", "Poison")
    page, server = f"{fight.campaign.get_absolute_url()}fight/", serve(RESTARTING="1")
    visitor = visit(server, gm)

    def press(do):
        form = {"do": do, "token": str(uuid4()), "fight": fight.pk, "turn": fight.seen().turn}
        assert visitor.post(page, data=form).status_code == 302

    for _ in range(4):
        press("next")
    second_round = fight.rows()
    server.kill()
    server.restart()

    assert "Round 2" in visitor.get(page).text
    press("undo_turn")
    assert (fight.seen().round, fight["Kessa"].sheet.hp) == (1, 70)
    press("next")
    assert (fight.rows(), fight["Kessa"].sheet.hp) == (second_round, 63)
