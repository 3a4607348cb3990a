"""The address of who is here. The socket's is in `campaigns.site.server.sockets`."""

from django.urls import path

from campaigns.live import views

urlpatterns = [path("campaigns/<uuid:pk>/here/", views.here, name="here")]
