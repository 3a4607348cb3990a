"""The addresses of calls."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
