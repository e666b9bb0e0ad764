from django.urls import path

from campaign import views
from campaign.log import views as log
from campaign.log.panel import earlier
from campaign.pictures import views as pictures
from campaign.search.views import search
from campaign.seats import views as seats
from campaign.texts import views as texts

urlpatterns = [
    path("", seats.home, name="home"),
    path("start/", seats.start, name="start"),
    path("join/", seats.join_by_code, name="join-by-code"),
    path("join/<invitation>/", seats.join, name="join"),
    path("claim/", seats.await_claim, name="claim"),
    path("seat/<token>/", seats.take_seat, name="seat"),
    path("at/<slug>/do/<action>/", views.do, name="do"),
    path("at/<slug>/ask/<action>/", views.ask, name="ask"),
    path("at/<slug>/poll/", views.poll, name="poll"),
    path("at/<slug>/log/", log.log, name="log"),
    path("at/<slug>/earlier/", earlier, name="earlier"),
    path("at/<slug>/log.md", log.log_as_markdown, name="log-markdown"),
    path("at/<slug>/pictures/", pictures.upload, name="upload"),
    path("at/<slug>/pictures/<key>/<size>.webp", pictures.picture, name="picture"),
    path("at/<slug>/search/", search, name="search"),
    path("at/<slug>/sync/", texts.sync, name="sync"),
    path("at/<slug>/versions/", texts.earlier_versions, name="versions"),
]
