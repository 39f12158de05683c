from django.urls import path

from sheets.things import views

urlpatterns = [
    path("sheets/<key:pk>/pack/", views.PackPage.as_view(), name="pack"),
    path("campaigns/<key:pk>/stash/", views.StashPage.as_view(), name="stash"),
]
