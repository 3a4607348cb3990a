"""The addresses of the timeline and its posts."""

from django.urls import path

from campaigns.timeline import views

urlpatterns = [
    path("campaigns/<uuid:pk>/timeline/", views.earlier, name="earlier"),
    path("campaigns/<uuid:pk>/filter/", views.search, name="filter"),
    path("campaigns/<uuid:pk>/read/", views.read, name="read"),
    path("campaigns/<uuid:pk>/posts/<uuid:post_pk>/", views.post, name="post"),
    path(
        "campaigns/<uuid:pk>/posts/<uuid:post_pk>/picture/<uuid:picture_pk>/",
        views.picture,
        name="post_picture",
    ),
    path("rolls/<uuid:uuid>/reply/", views.reply, name="reply"),
]
