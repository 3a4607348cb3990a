"""The addresses of the fight and its drawers."""

from django.urls import path

from campaigns.fights import views

urlpatterns = [
    path("campaigns/<uuid:pk>/fight/", views.fight, name="fight"),
]
