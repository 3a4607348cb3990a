"""Signing in, and the watch that every browser test keeps on its pages."""

import pytest
from playwright.sync_api import expect

from tests.passwords import PASSWORD


@pytest.mark.parametrize("javascript", [True, False])
def test_a_player_signs_in_on_a_phone(open_page, player, javascript):
    page = open_page(javascript=javascript)
    page.goto("/accounts/password/")
    page.get_by_label("Username").fill("Player")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("heading", name="Change password")).to_be_visible()


def test_the_admin_keeps_to_its_csp(open_page, admin_user):
    page = open_page(admin_user, width=1280)
    for path in ["", "add/", f"{admin_user.pk}/change/"]:
        assert page.goto(f"/admin/accounts/user/{path}").ok
        assert "login" not in page.url


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        ("document.body.setAttribute('style', 'color: red')", "Content Security Policy"),
        ("setTimeout(() => { throw new Error('boom') })", "Page error"),
    ],
)
def test_a_broken_page_is_noticed(open_page, page_problems, script, problem):
    page = open_page()
    page.goto("/accounts/login/")
    event = "console" if "Policy" in problem else "weberror"
    with page.context.expect_event(event):
        page.evaluate(script)
    page.close()
    assert problem in page_problems[0]
    page_problems.clear()
