"""The addresses of the shipped books' reference."""

from django.urls import path

from rules.reference import views

urlpatterns = [
    path("", views.index, name="rules"),
    path("rulings/", views.rulings, name="rulings"),
    path("<slug:system>/", views.book, name="rules_book"),
    path("<slug:system>/skills/<str:key>/", views.skill, name="rules_skill"),
    path("<slug:system>/catalogue/", views.catalogue, name="rules_catalogue"),
]
