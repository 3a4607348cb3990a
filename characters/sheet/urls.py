"""The addresses of a sheet, its history and its settings."""

from django.urls import path

from characters.sheet import change, history, manage, views

urlpatterns = [
    path("characters/<uuid:pk>/", views.sheet, name="sheet"),
    path("characters/<uuid:pk>/change/", change.change, name="change"),
    path("characters/<uuid:pk>/history/", history.history, name="history"),
    path("characters/<uuid:pk>/manage/", manage.manage, name="manage"),
    path("characters/<uuid:pk>/restore/", manage.restore, name="restore_character"),
]
