from django.urls import path

from sheets.play import adventure_views, duel_views, fight_views, views

urlpatterns = [
    path("sheets/<key:pk>/play/", views.PlayPage.as_view(), name="play"),
    path("sheets/<key:pk>/duel/", duel_views.DuelPage.as_view(), name="duel"),
    path("campaigns/<key:pk>/fight/", fight_views.FightPage.as_view(), name="fight"),
    path("campaigns/<key:pk>/log/", views.LogPage.as_view(), name="log"),
    path(
        "campaigns/<key:pk>/adventures/",
        adventure_views.AdventuresPage.as_view(),
        name="adventures",
    ),
    path(
        "campaigns/<key:pk>/adventures/<int:number>/",
        adventure_views.RecapPage.as_view(),
        name="recap",
    ),
    path(
        "campaigns/<key:pk>/adventures/<int:number>.md",
        adventure_views.recap_file,
        name="recap-file",
    ),
]
