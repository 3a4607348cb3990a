"""The addresses of the members' page and of an invitation."""

from django.urls import path

from campaigns.members import join, views

urlpatterns = [
    path("campaigns/<uuid:pk>/members/", views.members, name="members"),
    path("join/<slug:code>/", join.join, name="join"),
]
