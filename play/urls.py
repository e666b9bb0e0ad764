from django.urls import path

from play import views
from play.demo import views as demo
from play.exports import views as exports
from play.packs import views as packs
from world.maps import views as maps
from world.vault import views as vault

urlpatterns = [
    path("at/<slug>/", views.table, name="table"),
    path("at/<slug>/demo/", demo.side_by_side, name="side-by-side"),
    path("demo/", demo.try_demo, name="demo"),
    path("import/", exports.import_campaign, name="import"),
    path("at/<slug>/export.zip", exports.campaign_as_zip, name="export"),
    path("at/<slug>/export.json", exports.campaign_as_json, name="export-json"),
    path("at/<slug>/journal.zip", vault.journal, name="journal-zip"),
    path("at/<slug>/maps/<map_id>/strokes/", maps.strokes_since, name="strokes"),
    path("at/<slug>/maps/<map_id>/pins/", maps.pins, name="pins"),
    path("at/<slug>/characters/<character>.zip", exports.character_as_zip, name="character-zip"),
    path("at/<slug>/characters/<character>.json", exports.character_as_json, name="character-json"),
    path("at/<slug>/import-character/", exports.import_character, name="import-character"),
    path("at/<slug>/rules/", packs.rules, name="campaign-rules"),
    path("at/<slug>/rules/<playbook>/", packs.rules, name="campaign-playbook"),
    path("at/<slug>/packs/", packs.packs, name="packs"),
    path("at/<slug>/packs/download/", packs.download, name="download-rules"),
    path("at/<slug>/packs/<pack>/", packs.download_pack, name="download-pack"),
]
