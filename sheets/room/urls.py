from django.urls import path

from sheets.room import views

urlpatterns = [
    path("campaigns/<key:pk>/room/", views.RoomLinkPage.as_view(), name="room-link"),
    path("room/<key:pk>/", views.RoomPage.as_view(), name="room"),
    path("room/<key:pk>/faces/<key:sheet>.jpg", views.portrait, name="room-portrait"),
    path("room/<key:pk>/handout.jpg", views.handout_picture, name="room-handout"),
]
