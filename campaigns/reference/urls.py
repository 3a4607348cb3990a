"""The addresses of the reference: the shipped books', and each campaign's."""

from django.urls import include, path

from campaigns.reference import views

one_campaign = [
    path("", views.book, name="campaign_rules"),
    path("skills/<str:key>/", views.skill, name="campaign_rules_skill"),
    path("catalogue/", views.catalogue, name="campaign_catalogue"),
    path("rulings/", views.rulings, name="campaign_rulings"),
    path("changes/", views.changes, name="campaign_rules_changes"),
]

urlpatterns = [
    path("rules/", include("rules.reference.urls")),
    path("campaigns/<uuid:pk>/rules/", include(one_campaign)),
]
