from django.urls import path

from sheets.exchange import views

urlpatterns = [
    path("campaigns/<key:pk>/campaign.json", views.campaign_file, name="campaign-file"),
    path("account/everything.zip", views.everything, name="everything"),
    path("sheet.schema.json", views.schema, name="schema"),
]
