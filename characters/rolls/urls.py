"""The addresses of a skill's drawer and of a roll."""

from django.urls import path

from characters.rolls import roll_page, views

urlpatterns = [
    path("characters/<uuid:pk>/check/", views.check, name="check"),
    path("rolls/<uuid:uuid>/", roll_page.roll, name="roll"),
]
