"""The longest forms that anyone has reason to send are within the limits on size."""

import random
from urllib.parse import urlencode

import pytest

from campaigns.site.errors import largest_body
from rules.clashes import room_for
from tests.campaigns.site.sending import FORM
from tests.playing import hidden, own_rulebook
from tests.rules.editing import upload, url

WIDEST = "𠮷"
"""Four bytes of UTF-8, and so twelve in a form."""


def fullest_length(form):
    fields = {
        field.html_name: WIDEST * (getattr(field.field, "max_length", None) or 40) for field in form
    }
    return len(urlencode(fields))


@pytest.mark.parametrize("system", ["zodiac-d12", "boogey", "frogg", "ffrpg"])
def test_an_admin_page_fits_with_every_table_and_box_full(campaign_in, client_for, gm, system):
    book, editor = own_rulebook(campaign_in(system)), client_for(gm)
    for row in filter(None, (book, book.skills.first(), book.supports.first())):
        page = editor.get(url(row)).context
        length = fullest_length(page["adminform"].form)
        for inline in page["inline_admin_formsets"]:
            rows = room_for(inline.formset.model)
            length += rows * fullest_length(inline.formset.empty_form)
        assert length < largest_body(FORM)


@pytest.mark.slow
def test_the_preview_of_a_large_spreadsheet_can_be_confirmed(campaign, client_for, gm):
    book, editor, chance = own_rulebook(campaign), client_for(gm), random.Random(1)
    like = book.skills.first()
    # Drawn at random, since a preview is compressed.
    common_kanji = [chr(0x4E00 + number) for number in range(2000)]
    lines = ["Name,Category,Attribute,Description"]
    for number in range(500 - book.skills.count()):
        words = "".join(chance.choices(common_kanji, k=1000))
        lines.append(f"Skill {number},{like.category},{like.attribute},{words}")
    preview = upload(editor, book, "\n".join(lines))
    assert not preview.context.get("problems")
    fields = {name: hidden(preview, name) for name in ("upload", "version")}
    response = editor.post(url(book, "spreadsheets"), urlencode(fields), content_type=FORM)
    assert (response.status_code, book.skills.count()) == (302, 500)
