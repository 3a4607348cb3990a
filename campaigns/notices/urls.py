"""The addresses of notices."""

from django.urls import path

from campaigns.notices import views

urlpatterns = [
    path("notices/", views.notices, name="notices"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service_worker"),
]
