"""Pages to sign up, sign in, and change or reset a password."""

from functools import partial
from typing import Any, cast

from django.conf import settings
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.accounts import throttling
from campaigns.accounts.forms import NewPasswordForm, PasswordChangeForm, SignInForm, SignUpForm
from campaigns.accounts.models import User
from campaigns.accounts.signup import sign_up
from characters.web.submissions import once


class SignsInOnce:
    """For Django's own views that end with a new session."""

    request: HttpRequest

    def form_valid(self, form: Any) -> HttpResponse:
        work = partial(super().form_valid, form)  # type: ignore[misc]
        response = once(self.request, work, signs_in=True)
        return throttling.remember_browser(response, cast(User, self.request.user))


class SignInView(SignsInOnce, auth.LoginView):
    form_class = SignInForm
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(open_signup=settings.OPEN_SIGNUP, **kwargs)


class ResetView(SignsInOnce, SuccessMessageMixin, auth.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "campaigns/accounts/reset.html"
    post_reset_login = True
    post_reset_login_backend = settings.PASSWORD_BACKEND
    success_url = reverse_lazy("home")
    success_message = "Your new password is set, and your other devices are signed out."

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        return super().render_to_response(context, status=200 if self.validlink else 404, **kwargs)


class PasswordChangeView(SignsInOnce, SuccessMessageMixin, auth.PasswordChangeView):
    form_class = PasswordChangeForm
    # The default name belongs to the admin's own page.
    template_name = "campaigns/accounts/password_change.html"
    success_url = reverse_lazy("home")
    success_message = "Your password is changed, and your other devices are signed out."


@login_not_required
@sensitive_post_parameters()
@never_cache
def signup(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGNUP:
        raise Http404
    if request.user.is_authenticated:
        return redirect("home")
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and not throttling.may_make_account(request):
        return throttling.too_many(request, "new accounts")
    done = sign_up(request, form, lambda user: redirect("home"))
    return done or render(request, "campaigns/accounts/signup.html", {"form": form})
