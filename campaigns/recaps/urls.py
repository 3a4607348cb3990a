"""The address at which a GM wraps up an evening."""

from django.urls import path

from campaigns.recaps import views

urlpatterns = [path("campaigns/<uuid:pk>/wrap-up/", views.wrap_up, name="wrap_up")]
