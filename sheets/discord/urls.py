from django.urls import path

from sheets.discord import views

urlpatterns = [
    path("campaigns/<key:pk>/discord/", views.DiscordPage.as_view(), name="discord"),
]
