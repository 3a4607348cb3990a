"""The addresses of a campaign's notes."""

from django.urls import path

from campaigns.notes import views

urlpatterns = [
    path("campaigns/<uuid:pk>/notes/", views.notes, name="notes"),
    path("campaigns/<uuid:pk>/notes/<uuid:note_pk>/", views.note, name="note"),
    path(
        "campaigns/<uuid:pk>/notes/<uuid:note_pk>/<uuid:picture_pk>.webp",
        views.picture,
        name="note_picture",
    ),
]
