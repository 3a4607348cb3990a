"""Addresses under /accounts/."""

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from campaigns.accounts import views

urlpatterns = [
    path("login/", views.SignInView.as_view(), name="login"),
    # Otherwise an expired session would be asked to sign in so as to sign out.
    path("logout/", login_not_required(LogoutView.as_view()), name="logout"),
    path("password/", views.PasswordChangeView.as_view(), name="password_change"),
    path("reset/<uidb64>/<token>/", views.ResetView.as_view(), name="password_reset_confirm"),
    path("signup/", views.signup, name="signup"),
]
