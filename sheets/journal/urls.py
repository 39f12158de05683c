from django.urls import path

from sheets.journal import views

urlpatterns = [
    path("campaigns/<key:pk>/journal/", views.JournalPage.as_view(), name="journal"),
    path("campaigns/<key:pk>/journal/<int:note>/", views.NotePage.as_view(), name="note"),
    path("campaigns/<key:pk>/journal/<int:note>/picture.jpg", views.picture, name="note-picture"),
]
