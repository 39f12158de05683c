from django.urls import path

from sheets.updates import views

urlpatterns = [
    path("sheets/<key:pk>/paper/", views.PaperPage.as_view(), name="paper"),
    path("sheets/<key:pk>/update/", views.UpdatePage.as_view(), name="update"),
]
