"""The addresses that import, move and download sheets."""

from django.urls import path

from campaigns.transfer import export, imports

urlpatterns = [
    path("characters/import/", imports.import_solo, name="import_solo"),
    path("characters/<uuid:pk>/file/", export.character_file, name="character_file"),
    path("characters/<uuid:pk>/copy/", export.copy, name="copy_character"),
    path("characters/<uuid:pk>/move/", imports.move, name="move_character"),
    path("campaigns/<uuid:pk>/import/", imports.import_character, name="import_character"),
    path("campaigns/<uuid:pk>/download/", export.campaign_archive, name="campaign_archive"),
]
