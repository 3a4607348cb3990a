"""The addresses of an action's drawer and of its form."""

from django.urls import path

from characters.actions import editor, views

urlpatterns = [
    path("characters/<uuid:pk>/action/", views.action, name="action"),
    path("characters/<uuid:pk>/action/write/", editor.write, name="write_action"),
]
