"""The timeline and its composer, as they are used."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Post
from campaigns.timeline import services
from campaigns.timeline.services import Draft
from tests.browser.tapping import tap
from tests.campaigns.site.servers import eventually
from tests.pictures import plain
from tests.playing import last_roll, roll


def say(user, campaign, *lines):
    for line in lines:
        services.write(user, campaign, Draft(text=line))


def at_the_table(open_page, user, campaign, **how):
    page = open_page(user, **how)
    page.goto(f"{campaign.get_absolute_url()}#timeline")
    return page


def test_half_a_whisper_outlasts_news_and_a_reload_and_the_next_is_one_too(
    open_page, campaign, bob, gm, player
):
    page = at_the_table(open_page, player, campaign)
    page.locator("#post-options summary").click()
    page.get_by_label("GMs only").check()
    box = page.get_by_role("textbox", name="Message")
    box.fill("I pocket the")
    say(gm, campaign, "The lamp goes out")
    expect(page.get_by_text("The lamp goes out")).to_be_visible()
    page.reload()
    expect(box).to_have_value("I pocket the")
    for words in ("I pocket the idol", "And its eye"):
        expect(page.locator("#post-says")).to_have_text("Whisper to GMs only")
        box.fill(words)
        box.press("Enter")
        expect(page.locator(".whisper", has_text=words)).to_be_in_viewport()
        expect(box).to_have_value("")
    assert [post.event.everyone for post in Post.objects.filter(author=player)] == [False, False]
    page.reload()
    expect(page.locator("#post-says")).to_have_text("Whisper to GMs only")


def stored_pictures(page):
    return page.evaluate(
        "async () => { const keys = []; await draftPictures.keepOnly((key) => keys.push(key));"
        " return keys.length; }"
    )


@pytest.fixture
def pictured(open_page, campaign, player):
    """A page with half a post, whose picture the browser has stored."""
    page = at_the_table(open_page, player, campaign)
    page.get_by_role("textbox", name="Message").fill("The map")
    file = {"name": "map.png", "mimeType": "image/png", "buffer": plain("red")}
    page.locator("#post-picture").set_input_files(file)
    eventually(lambda: stored_pictures(page) == 1)
    return page


def test_a_drafts_picture_outlasts_reloads_and_is_sent_once(pictured):
    page = pictured
    for _ in range(2):
        page.reload()
        expect(page.locator("#post-says")).to_have_text("map.png")
    page.get_by_role("textbox", name="Message").press("Enter")
    expect(page.locator(".post img")).to_have_js_property("naturalWidth", 40)
    eventually(lambda: stored_pictures(page) == 0)
    page.reload()
    expect(page.get_by_role("textbox", name="Message")).to_have_value("")
    expect(page.locator("#post-says")).to_be_empty()


def test_a_drafts_picture_can_be_removed(pictured):
    page = pictured
    page.locator("#post-options summary").click()
    page.get_by_role("button", name="Remove the picture").click()
    eventually(lambda: stored_pictures(page) == 0)
    page.reload()
    expect(page.get_by_role("textbox", name="Message")).to_have_value("The map")
    expect(page.locator("#post-says")).to_be_empty()
    expect(page.locator("#banner")).to_be_hidden()


def test_signing_out_erases_a_drafts_picture(pictured):
    with pictured.expect_navigation():
        pictured.locator("form[action*=logout]").first.evaluate("(form) => form.requestSubmit()")
    eventually(lambda: stored_pictures(pictured) == 0)


def test_a_draft_says_when_its_picture_is_gone(pictured):
    pictured.evaluate("draftPictures.keepOnly(() => false)")
    pictured.reload()
    expect(pictured.locator("#banner")).to_contain_text("picture")


def test_what_is_typed_while_a_post_is_on_its_way_is_the_next_post(open_page, campaign, player):
    page, held = at_the_table(open_page, player, campaign), []
    page.route(
        page.url.partition("#")[0],
        lambda route: (
            held.append(route) if route.request.method == "POST" and not held else route.fallback()
        ),
    )
    box = page.get_by_role("textbox", name="Message")
    box.press_sequentially("one\ntwo\nthr")
    held[0].fallback()
    expect(box).to_have_value("thr")
    assert list(Post.objects.order_by("event_id").values_list("text", flat=True)) == ["one", "two"]


def test_a_reader_starts_at_what_is_new_and_keeps_their_place(open_page, campaign, gm, player):
    say(player, campaign, *(f"Old {n}" for n in range(25)))
    say(gm, campaign, *(f"New {n}" for n in range(25)))
    page = at_the_table(open_page, player, campaign)
    divider = page.locator("#since-you-left")
    # The earlier page arrives above it.
    expect(page.get_by_text("Old 15", exact=True)).to_be_attached()
    expect(page.locator("#timeline time", has_text="UTC")).to_have_count(0)
    expect(divider).to_be_in_viewport()
    place = divider.bounding_box()["y"]
    say(gm, campaign, "Newest")
    button = page.get_by_role("button", name="26 new")
    expect(button).to_be_visible()
    assert abs(divider.bounding_box()["y"] - place) < 2
    assert campaign.memberships.get(user=player).read_to == 0
    with page.expect_response("**/read/"):
        button.click()
    expect(page.get_by_text("Newest")).to_be_in_viewport()
    assert campaign.memberships.get(user=player).read_to == campaign.events.first().pk


def test_a_gm_answers_a_scan_from_the_to_do_list(open_page, me, bob, gm, load_dice):
    load_dice(1)
    roll(me, bob, "insight", "scan", subject="the troll")
    page = at_the_table(open_page, gm, bob.campaign, width=1280)
    page.get_by_role("link", name="Answer Sir Bob").click()
    page.get_by_role("textbox", name="Reply").fill("It fears fire")
    tap(page.locator("#drawer").get_by_role("button", name="Send"))
    expect(page.locator("#drawer")).to_be_hidden()
    expect(page.locator("#timeline")).to_contain_text("It fears fire")
    expect(page.locator("#to_do")).not_to_contain_text("troll")
    assert last_roll().replies.count() == 1


def test_posting_and_reading_work_without_javascript(open_page, campaign, bob, gm, player):
    say(gm, campaign, "Your move")
    page = at_the_table(open_page, player, campaign, javascript=False)
    page.get_by_role("button", name="Mark read").click()
    expect(page.locator("#since-you-left")).to_have_count(0)
    page.get_by_role("textbox", name="Message").fill("I duck")
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".post", has_text="I duck")).to_contain_text("Sir Bob")
