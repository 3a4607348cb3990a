"""The addresses of recaps."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
