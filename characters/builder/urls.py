"""The addresses of the builder."""

from django.urls import path

from characters.builder import views

urlpatterns = [
    path("characters/<uuid:pk>/build/", views.build, name="build"),
]
