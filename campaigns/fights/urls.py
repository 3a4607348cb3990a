"""The addresses of the fight and its drawers."""

from django.urls import path

from campaigns.fights import drawers, ending_drawer, views

urlpatterns = [
    path("campaigns/<uuid:pk>/fight/", views.fight, name="fight"),
    path("campaigns/<uuid:pk>/fight/end/", ending_drawer.ending, name="end_fight"),
    path("campaigns/<uuid:pk>/fight/add/", drawers.reinforce, name="reinforce"),
    path("campaigns/<uuid:pk>/fight/players-view/", drawers.players_view, name="players_view"),
    path("campaigns/<uuid:pk>/fight/combatants/<uuid:who>/", drawers.combatant, name="combatant"),
]
