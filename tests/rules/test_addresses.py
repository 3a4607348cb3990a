"""`address` gives what `reverse` gives."""

import re
from uuid import uuid4

import pytest
from django.urls import NoReverseMatch, reverse

from rules.addresses import address
from tests.crawling import routes


def test_every_address_made_of_ids_is_the_same():
    named = [(name, re.findall(r"<(\w+)", pattern)) for name, pattern in routes() if name]
    of_ids = [(name, [uuid4() for _ in parts]) for name, parts in named if {*parts} == {"uuid"}]
    assert len(of_ids) > 50
    assert [address(n, *ids) for n, ids in of_ids] == [reverse(n, args=ids) for n, ids in of_ids]


def test_other_parts_are_checked():
    assert address("join", "a-b") == "/join/a-b/"
    with pytest.raises(NoReverseMatch):
        address("sheet", "")
