from django.urls import path

from sheets.reference import views

urlpatterns = [
    path("rules/<key:slug>/", views.RulesPage.as_view(), name="rules"),
]
