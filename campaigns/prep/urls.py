"""The addresses of a campaign's prep."""

from django.urls import path

from campaigns.prep import views

PREP = "campaigns/<uuid:pk>/prep/"

urlpatterns = [
    path(PREP, views.prep, name="prep"),
    path(f"{PREP}<uuid:scene_pk>/", views.prep, name="scene"),
    path(f"{PREP}<uuid:scene_pk>/new/<slug:kind>/", views.new_beat, name="new_beat"),
    path(f"{PREP}beats/<uuid:beat_pk>/", views.beat, name="beat"),
    path(f"{PREP}pictures/<uuid:picture_pk>/", views.picture, name="prep_picture"),
]
