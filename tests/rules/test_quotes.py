"""Which texts a changed number is said to have outdated."""

from dataclasses import replace

from rules.admin.quotes import stale_quotes
from rules.shipped.files import shipped_rulebook


def test_an_items_price_outdates_only_its_own_note():
    book = shipped_rulebook("ffrpg-3e")
    noted = {key: replace(book.wares[key], note="Worth 50.") for key in ("potion", "tonic")}
    before = replace(book, wares={**book.wares, **noted})
    after = replace(
        before,
        wares={**before.wares, "potion": replace(noted["potion"], price=70)},
        numbers={**book.numbers, "selling_percent": 40},
    )
    assert [(quote.where, quote.new) for quote in stale_quotes(before, after)] == [("Potion", 70)]
