"""The addresses of the home page, and of starting and restoring things."""

from django.urls import path

from campaigns.home import creation, theme, views

urlpatterns = [
    path("", views.home, name="home"),
    path("read/", views.read_all, name="read_all"),
    path("deleted/", views.deleted, name="deleted"),
    path("theme/", theme.choose_theme, name="theme"),
    path("samples/remove/", views.remove_samples, name="remove_samples"),
    path("characters/new/", creation.new_solo, name="new_solo"),
    path("campaigns/new/", creation.new_campaign, name="new_campaign"),
    path("campaigns/<uuid:pk>/characters/new/", creation.new_character, name="new_character"),
    path("campaigns/<uuid:pk>/restore/", views.restore, name="restore_campaign"),
]
