from django.urls import path

from play import views
from play.demo import views as demo
from play.exports import views as exports

urlpatterns = [
    path("at/<slug>/", views.table, name="table"),
    path("at/<slug>/demo/", demo.side_by_side, name="side-by-side"),
    path("demo/", demo.try_demo, name="demo"),
    path("import/", exports.import_campaign, name="import"),
    path("at/<slug>/export.json", exports.export_campaign, name="export"),
    path(
        "at/<slug>/characters/<character>.json", exports.export_character, name="export-character"
    ),
    path("at/<slug>/import-character/", exports.import_character, name="import-character"),
]
