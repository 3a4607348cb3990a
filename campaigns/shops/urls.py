"""The addresses of shops and of the stash."""

from django.urls import path

from campaigns.shops import views

urlpatterns = [
    path("campaigns/<uuid:pk>/shop/", views.campaign_shop, name="campaign_shop"),
    path("campaigns/<uuid:pk>/stash/", views.campaign_stash, name="campaign_stash"),
    path("characters/<uuid:pk>/items/shop/", views.shop, name="shop"),
    path("characters/<uuid:pk>/items/stash/", views.stash, name="stash"),
]
