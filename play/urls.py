from django.urls import path

from play import views
from play.demo import views as demo

urlpatterns = [
    path("at/<slug>/", views.table, name="table"),
    path("at/<slug>/demo/", demo.side_by_side, name="side-by-side"),
    path("demo/", demo.try_demo, name="demo"),
]
