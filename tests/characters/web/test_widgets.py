"""The builder's controls write what Django's own would."""

import pytest
from django import forms
from django.test import SimpleTestCase

from characters.web.widgets import Checkbox, NumberBox, Select

CHOICES = [("", "No"), ("a&b", "<A> & B"), ('"c"', "C")]
DIGITS = {"autocomplete": "off", "inputmode": "numeric", "data-lowest": 0}


@pytest.mark.parametrize(
    ("ours", "djangos", "values"),
    [
        (NumberBox({"data-lowest": 0}), forms.TextInput(DIGITS), [None, 0, 25, '"><b>']),
        (Checkbox(), forms.CheckboxInput(), [True, False]),
        (Select(choices=CHOICES), forms.Select(choices=CHOICES), [None, "", "a&b", '"c"', "gone"]),
    ],
)
def test_a_control_is_written_as_django_writes_it(ours, djangos, values):
    attrs = {"id": "a", "aria-invalid": "true", "disabled": True, "required": False}
    for value in values:
        written = (each.render('skill-lore:"<', value, dict(attrs)) for each in (ours, djangos))
        SimpleTestCase().assertHTMLEqual(*written)
