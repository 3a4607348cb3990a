"""The site's root addresses."""

from django.contrib import admin
from django.urls import include, path

from campaigns.site import views
from campaigns.site.first_admin_page import first_admin
from campaigns.site.health import healthz

admin.site.site_header = admin.site.site_title = "Crystal Table admin"

handler400 = "campaigns.site.errors.bad_request"
handler500 = "campaigns.site.errors.server_error"

# Addresses are tried in order, so those of play come first.
FEATURES = [
    "campaigns.table",
    "characters.sheet",
    "characters.rolls",
    "campaigns.fights",
    "campaigns.calls",
    "campaigns.timeline",
    "campaigns.bestiary",
    "campaigns.forum",
    "campaigns.home",
    "campaigns.house_rules",
    "campaigns.live",
    "campaigns.members",
    "campaigns.notes",
    "campaigns.notices",
    "campaigns.prep",
    "campaigns.recaps",
    "campaigns.reference",
    "campaigns.requests",
    "campaigns.settings",
    "campaigns.shops",
    "campaigns.transfer",
    "characters.actions",
    "characters.builder",
    "characters.items",
    "characters.pictures",
]

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("accounts/", include("campaigns.accounts.urls")),
    path("hosting/", views.guide, name="hosting_guide"),
    path("site/", views.site_care, name="site_care"),
    path("site/backup/", views.download_backup, name="download_backup"),
    path("accounts/first-admin/<slug:token>/", first_admin, name="first_admin"),
    *(path("", include(f"{feature}.urls")) for feature in FEATURES),
]
