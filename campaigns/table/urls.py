"""The addresses of the table and its tools."""

from django.urls import path

from campaigns.table import level_page, tools, views

urlpatterns = [
    path("campaigns/<uuid:pk>/", views.table, name="campaign"),
    path("campaigns/<uuid:pk>/waiting/", views.waiting, name="waiting"),
    path("campaigns/<uuid:pk>/party/", tools.party, name="party"),
    path("campaigns/<uuid:pk>/rewards/", tools.rewards, name="rewards"),
    path("campaigns/<uuid:pk>/rest/", tools.rest, name="rest"),
    path("campaigns/<uuid:pk>/dice/", tools.dice, name="dice"),
    path("campaigns/<uuid:pk>/levels/", level_page.levels, name="levels"),
]
