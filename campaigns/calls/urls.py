"""The address of the bar of calls."""

from django.urls import path

from campaigns.calls import views

urlpatterns = [path("calls/", views.bar, name="calls")]
