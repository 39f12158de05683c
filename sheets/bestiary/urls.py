from django.urls import path

from sheets.bestiary import views

urlpatterns = [
    path("bestiary/<key:slug>/", views.BestiaryPage.as_view(), name="bestiary"),
    path("bestiary/<key:slug>/bestiary.<key:ending>", views.bestiary_file, name="bestiary-file"),
    path("bestiary/<key:slug>/<slug:creature>/", views.CreaturePage.as_view(), name="creature"),
]
