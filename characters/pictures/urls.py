"""The addresses of a character's portrait."""

from django.urls import path

from characters.pictures import views

urlpatterns = [
    path("characters/<uuid:pk>/portrait/", views.change_portrait, name="change_portrait"),
    path("characters/<uuid:pk>/portrait/<uuid:picture_pk>.webp", views.portrait, name="portrait"),
]
