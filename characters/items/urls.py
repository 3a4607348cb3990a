"""The addresses of a character's items."""

from django.urls import path

from characters.items import views

urlpatterns = [
    path("characters/<uuid:pk>/items/", views.items, name="items"),
]
