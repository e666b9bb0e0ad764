from django.urls import include, path

from campaign.web import errors
from sitch import views

urlpatterns = [
    path("", include("campaign.urls")),
    path("", include("play.urls")),
    path("rules/", include("rules.urls")),
    path("healthz", views.health, name="health"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
