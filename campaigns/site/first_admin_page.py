"""The page that makes a site's first admin."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.accounts.forms import SignUpForm
from campaigns.accounts.models import User
from campaigns.accounts.signup import sign_up
from campaigns.samples import add_samples
from campaigns.site.first_admin import LinkUsedError, claim_site, link_is_live


@login_not_required
@sensitive_post_parameters()
@never_cache
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not link_is_live(token):
        return _dead_link(request)
    form = FirstAdminForm(request.POST if request.method == "POST" else None)

    def welcome(user: User) -> HttpResponse:
        claim_site(token, user)
        if form.cleaned_data["samples"]:
            add_samples(user)
        messages.success(request, "Your account is ready, and you are this site’s admin.")
        return redirect("home")

    try:
        done = sign_up(request, form, welcome)
    except LinkUsedError:
        return _dead_link(request)
    return done or render(request, "campaigns/site/first_admin.html", {"form": form})


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/site/dead_link.html", status=404)


class FirstAdminForm(SignUpForm):
    samples = forms.BooleanField(
        label="Add sample campaigns, with me as their GM",
        help_text="One in each system, ready to roll in. One button removes them.",
        initial=True,
        required=False,
    )
