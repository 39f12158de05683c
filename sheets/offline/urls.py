from django.urls import path

from sheets.offline import views

urlpatterns = [
    path("offline.js", views.worker, name="offline-worker"),
    path("offline/", views.home, name="offline"),
    path("offline/index.json", views.index, name="offline-index"),
    path("offline/rules/<key:slug>/", views.rules, name="offline-rules"),
    path("offline/sheets/<key:pk>/", views.sheet, name="offline-sheet"),
]
