"""The parts that screens are built from, and the frame around them."""

from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from django.template import Context, Template

from rules.engine.odds import Target
from tests.builds import BUILDS
from tests.playing import act, add_character

MARKUP = '"><script>x</script>'


def render(source, **context):
    return BeautifulSoup(Template(source).render(Context(context)), "html.parser")


def page(client, url):
    return BeautifulSoup(client.get(url).text, "html.parser")


def bar(client, url):
    links = page(client, url).select(".places > a:not(.wide-only)")
    return {link.text: link["href"] for link in links}


@pytest.mark.parametrize(
    "source",
    [
        "{% crest text %}",
        "{% tag text count=text %}",
        "{% gauge text 1 2 href=text %}",
        "{% die text %}",
        "{% window text id=text %}{{ text }}{% endwindow %}",
        "{% splash 'Join' text %}{% endsplash %}",
        "{% drawer text text %}{% enddrawer %}",
    ],
)
def test_a_users_text_stays_text(source):
    assert render(source, text=MARKUP).find("script") is None


@pytest.mark.parametrize(
    ("name", "initials"),
    [
        *(("Kessa Vane", "KV"), ("Pim-Pom", "PP"), ("gorrum", "Go"), ("?", "?"), ("", "")),
        *(("O’Neil", "On"), ('"Q"', "Q"), ("_ghost_", "Gh"), ("~*~ Nyx _", "Ny"), ("R.J.", "Rj")),
        *(("“Red” Kessa", "RK"), ("Goblin #2", "G2"), ("Pim–Pom", "PP"), ("ßa ßo", "ßß")),
        *(
            ("राम सिंह", "रासिं"),
            ("X🔥", "X"),
            ("🔥 Vivi 🔥", "Vi"),
            ("(🐉)", "🐉"),
            ("\u200b?", "?"),
        ),
        *(("🧙🏽\u200d♀️🔥", "🧙🏽\u200d♀️"), ("🇯🇵🇫🇷", "🇯🇵"), ("❤️", "❤️")),
    ],
)
def test_a_crest_bears_initials(name, initials):
    assert render("{% crest name %}", name=name).span["data-initials"] == initials


def test_an_upload_replaces_the_default_picture():
    one = SimpleNamespace(name="Nyx", portrait_url="/p/", cover_url="/c/")
    html = render("{% crest one %}{% cover one %}{% endcover %}", one=one)
    assert [image["src"] for image in html("img")] == ["/p/", "/c/"]
    assert html.find("svg") is None


@pytest.mark.parametrize(
    ("value", "most", "label"),
    [(11, 40, "HP"), (10, 40, "HP low"), (6, 41, "HP low"), (0, 0, "HP")],
)
def test_a_gauge_says_low_from_a_quarter(value, most, label):
    html = render("{% gauge 'HP' value most %}", value=value, most=most)
    assert html.select_one(".label").text == label


@pytest.mark.parametrize(
    ("target", "runs"),
    [
        (
            Target(100, 40, critical_up_to=10, botch_from=95),
            [("critical", "0", "10"), ("success", "10", "30"), ("botch", "94", "6")],
        ),
        (Target(12, 8, roll_high=True), [("success", "7", "5")]),
    ],
)
def test_an_odds_bar_lays_out_the_faces(target, runs):
    bars = render("{% odds_bar target %}", target=target)("rect")
    assert [(each["class"][0], each["x"], each["width"]) for each in bars] == runs


def test_the_bar_leads_to_ones_own_character_from_every_page(bob, me, other_player):
    add_character(bob.campaign, other_player, BUILDS["boogey"])
    sheet, table = bob.get_absolute_url(), bob.campaign.get_absolute_url()
    places = {"Sheet": sheet, "Table": table, "Items": f"{sheet}items/", "Dice": f"{table}dice/"}
    for url in (*places.values(), f"{table}notes/", f"{table}rules/", f"{sheet}history/"):
        assert bar(me, url) == places


def test_a_member_with_no_character_is_led_to_nobody_elses(bob, neighbour, the_gm):
    table = bob.campaign.get_absolute_url()
    assert list(bar(neighbour, table)) == ["Create", "Table", "Dice", "Notes"]
    assert list(bar(the_gm, table)) == ["Table", "Dice", "Notes", "Rules"]


def test_rules_leads_to_the_campaigns_own(bob, me):
    links = page(me, bob.get_absolute_url()).select(".nav a")
    rules = {link["href"] for link in links if link.text == "Rules"}
    assert rules == {f"{bob.campaign.get_absolute_url()}rules/"}


def test_a_chosen_theme_holds_until_the_systems_is_chosen(client, db):
    for theme, scheme in (("parchment", "light"), ("night", "dark"), ("system", "dark light")):
        assert client.post("/theme/", {"theme": theme, "back": "/rules/"}).url == "/rules/"
        meta = page(client, "/accounts/login/").find("meta", {"name": "color-scheme"})
        assert meta["content"] == scheme


def test_choosing_a_theme_never_leaves_the_site(client, db):
    assert client.post("/theme/", {"theme": "night", "back": "//example.com/"}).url == "/"


def test_a_renamed_characters_sheet_bears_its_letters(me, bob):
    act(me, f"{bob.get_absolute_url()}manage/", "rename", name="_O’Neil_ 🔥")
    page = BeautifulSoup(me.get(bob.get_absolute_url()).text, "html.parser")
    assert "On" in [crest["data-initials"] for crest in page.select(".crest")]
