from django.urls import path

from rules.reference import views

urlpatterns = [
    path("", views.index, name="rules"),
    path("schema.json", views.schema, name="rules-schema"),
    path("<game>/", views.page, name="rules-game"),
    path("<game>/<playbook>/", views.page, name="rules-playbook"),
]
