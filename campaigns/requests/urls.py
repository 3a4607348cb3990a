"""The addresses of requests, contests and groupwork."""

from django.urls import path

from campaigns.requests import request_page, views

urlpatterns = [
    path("campaigns/<uuid:pk>/requests/", request_page.request_list, name="requests"),
    path(
        "campaigns/<uuid:pk>/requests/<uuid:request_pk>/", request_page.request_page, name="request"
    ),
    path("campaigns/<uuid:pk>/find/", views.find, name="find"),
    path("campaigns/<uuid:pk>/odds/", views.odds, name="odds"),
    path("campaigns/<uuid:pk>/contest/", views.contest, name="contest"),
    path("campaigns/<uuid:pk>/groupwork/", views.groupwork, name="groupwork"),
]
