"""The crispy template pack."""

import re

from django import forms
from django.template import Context, Template
from pytest_django.asserts import assertInHTML

MARKUP = "<b>Bob</b>"


class Sample(forms.Form):
    name = forms.CharField(label=MARKUP, help_text=MARKUP)
    secret = forms.BooleanField(required=False)
    band = forms.ChoiceField(choices=[("a", MARKUP)], widget=forms.RadioSelect, help_text=MARKUP)
    tags = forms.MultipleChoiceField(choices=[("a", "A")], widget=forms.CheckboxSelectMultiple)
    token = forms.CharField(widget=forms.HiddenInput)

    def clean(self):
        raise forms.ValidationError(MARKUP)


def render(source, form):
    return Template("{% load crispy_forms_tags %}" + source).render(Context({"form": form}))


def test_labels_hints_choices_and_errors_stay_text():
    html = render("{{ form|crispy }}", Sample({"band": MARKUP}))
    assert "<b>" not in html
    assertInHTML('<label for="id_name">&lt;b&gt;Bob&lt;/b&gt;</label>', html)
    assertInHTML('<p class="notice error" role="alert">&lt;b&gt;Bob&lt;/b&gt;</p>', html)


def test_every_description_points_at_a_hint_or_an_error():
    html = render("{{ form|crispy }}", Sample({}))
    described = " ".join(re.findall(r'aria-describedby="([^"]+)"', html)).split()
    notes = re.findall(r'<p class="(?:hint|error)" id="([^"]+)"', html)
    assert set(described) == set(notes)
    assert {"id_name_helptext", "id_name_error", "id_band_error", "id_tags_error"} < set(notes)


def test_a_checkbox_sits_inside_its_label():
    assertInHTML(
        '<div class="field"><label class="tick">'
        '<input type="checkbox" name="secret" id="id_secret"> Secret</label></div>',
        render("{{ form.secret|as_crispy_field }}", Sample()),
    )


def test_a_group_of_choices_is_a_fieldset():
    assertInHTML(
        '<fieldset class="field"><legend>Tags</legend><label class="tick">'
        '<input type="checkbox" name="tags" value="a" id="id_tags_0" checked> A</label></fieldset>',
        render("{{ form.tags|as_crispy_field }}", Sample(initial={"tags": ["a"]})),
    )


def test_a_hidden_fields_error_is_shown():
    assert "Token: This field is required." in render("{{ form|crispy }}", Sample({}))
