from django.urls import path

from sheets.campaigns import joining_views, views

urlpatterns = [
    path("campaigns/", views.CampaignsPage.as_view(), name="campaigns"),
    path("campaigns/<key:pk>/", views.PartyPage.as_view(), name="party"),
    path("campaigns/<key:pk>/rules/", views.TableRulesPage.as_view(), name="table-rules"),
    path("campaigns/<key:pk>/people/", views.PeoplePage.as_view(), name="people"),
    path("campaigns/<key:pk>/screen/", views.ChangesPage.as_view(), name="screen"),
    path("join/<key:pk>/", joining_views.JoinPage.as_view(), name="join"),
    path("take/<key:pk>/", joining_views.TakePage.as_view(), name="take"),
]
