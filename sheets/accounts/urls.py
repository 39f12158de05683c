from django.urls import path

from sheets.accounts import views

urlpatterns = [
    path("account/", views.AccountPage.as_view(), name="account"),
    path("account/guests/", views.GuestWorkPage.as_view(), name="guests"),
    path("sign-in/", views.SignInPage.as_view(), name="sign-in"),
    path("recover/<key:pk>/", views.RecoverPage.as_view(), name="recover"),
]
