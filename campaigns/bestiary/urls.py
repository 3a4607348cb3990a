"""The addresses of a campaign's bestiary."""

from django.urls import path

from campaigns.bestiary import views

urlpatterns = [
    path("campaigns/<uuid:pk>/bestiary/", views.bestiary, name="bestiary"),
    path("campaigns/<uuid:pk>/bestiary.<slug:suffix>", views.download, name="bestiary_file"),
    path("campaigns/<uuid:pk>/bestiary/<uuid:monster_pk>/", views.monster, name="monster"),
    path(
        "campaigns/<uuid:pk>/bestiary/<uuid:monster_pk>/action/",
        views.monster_action,
        name="monster_action",
    ),
]
