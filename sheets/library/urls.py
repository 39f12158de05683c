from django.urls import path

from sheets.library import views

urlpatterns = [
    path("", views.HomePage.as_view(), name="home"),
    path("sheets/", views.LibraryPage.as_view(), name="sheets"),
]
