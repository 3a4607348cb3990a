"""The addresses of a campaign's settings."""

from django.urls import path

from campaigns.settings import views

urlpatterns = [
    path("campaigns/<uuid:pk>/settings/", views.settings, name="campaign_settings"),
    path("campaigns/<uuid:pk>/cover/<uuid:picture_pk>.webp", views.cover, name="cover"),
]
