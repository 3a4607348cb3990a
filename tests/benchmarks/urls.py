"""The site's addresses, and an empty signed-in view to measure them against."""

from django.http import HttpResponse
from django.urls import path

from campaigns.site import urls

urlpatterns = [path("empty/", lambda request: HttpResponse()), *urls.urlpatterns]
