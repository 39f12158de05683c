from django.urls import path

from sheets.approvals import views

urlpatterns = [
    path("campaigns/<key:pk>/inbox/", views.InboxPage.as_view(), name="inbox"),
]
