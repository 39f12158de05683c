from django.urls import path

from sheets.printing import tabs, views

urlpatterns = [
    path("sheets/<key:pk>/print/", tabs.SheetPrintPage.as_view(), name="print"),
    path("sheets/<key:pk>/sheet.<key:ending>", views.sheet_file, name="sheet-file"),
    path("sheets/<key:pk>/pocket.html", views.pocket_file, name="pocket-file"),
    path("sheets/<key:pk>/portrait.jpg", views.portrait, name="portrait"),
    path("campaigns/<key:pk>/print/", tabs.TablePrintPage.as_view(), name="table-print"),
    path("campaigns/<key:pk>/table.<key:ending>", views.table_file, name="table-file"),
    path("pdfs/<key:token>/", views.pdf_progress, name="pdf-progress"),
    path("rules/<key:slug>/<key:what>.<key:ending>", views.game_file, name="game-file"),
]
