from django.urls import path

from sheets.prep import forecast_views, views

ENCOUNTER = "campaigns/<key:pk>/prep/<int:encounter>/"
FOE = f"{ENCOUNTER}foes/<int:foe>/"

urlpatterns = [
    path("one-shot/", views.OneShotPage.as_view(), name="one-shot"),
    path("campaigns/<key:pk>/prep/", views.PrepPage.as_view(), name="prep"),
    path(ENCOUNTER, views.EncounterPage.as_view(), name="encounter"),
    path(f"{ENCOUNTER}forecast/", forecast_views.EncounterForecast.as_view(), name="forecast"),
    path(FOE, views.FoePage.as_view(), name="foe"),
    path(f"{FOE}numbers/", forecast_views.SuggestedNumbers.as_view(), name="numbers"),
    path(
        "campaigns/<key:pk>/fight/forecast/",
        forecast_views.LiveForecast.as_view(),
        name="live-forecast",
    ),
    path(
        "campaigns/<key:pk>/inbox/<key:sheet>/<slug:entry>/forecast/",
        forecast_views.EntryForecast.as_view(),
        name="entry-forecast",
    ),
]
