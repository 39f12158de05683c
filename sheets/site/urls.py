from django.urls import path, register_converter
from django.urls.converters import SlugConverter

from sheets.views import (
    accounts,
    builder,
    campaigns,
    downloads,
    duel,
    errors,
    fight,
    inbox,
    joining,
    library,
    play,
    reference,
)


class Key(SlugConverter):
    regex = "[a-z0-9]{1,40}"


register_converter(Key, "key")

urlpatterns = [
    path("campaigns/<key:pk>/pulse", campaigns.pulse, name="pulse"),  # first, as it is asked most
    path("", library.home, name="home"),
    path("sheets/", library.sheets, name="sheets"),
    path("sheets/<key:pk>/", builder.sheet, name="sheet"),
    path("sheets/<key:pk>/build/<slug:step>/", builder.build, name="build"),
    path("sheets/<key:pk>/history/", builder.history, name="history"),
    path("sheets/<key:pk>/play/", play.play, name="play"),
    path("sheets/<key:pk>/duel/", duel.duel, name="duel"),
    path("sheets/<key:pk>/print/", downloads.sheet_print, name="print"),
    path("sheets/<key:pk>/sheet.<key:form>", downloads.sheet_file, name="sheet-file"),
    path("sheets/<key:pk>/portrait.jpg", downloads.portrait, name="portrait"),
    path("campaigns/", campaigns.campaigns, name="campaigns"),
    path("campaigns/<key:pk>/", campaigns.party, name="party"),
    path("campaigns/<key:pk>/inbox/", inbox.inbox, name="inbox"),
    path("campaigns/<key:pk>/fight/", fight.fight, name="fight"),
    path("campaigns/<key:pk>/log/", play.log, name="log"),
    path("campaigns/<key:pk>/adventures/", campaigns.adventures, name="adventures"),
    path("campaigns/<key:pk>/adventures/<int:number>/", campaigns.recap, name="recap"),
    path("campaigns/<key:pk>/adventures/<int:number>.md", downloads.recap_file, name="recap-file"),
    path("campaigns/<key:pk>/rules/", campaigns.table_rules, name="table-rules"),
    path("campaigns/<key:pk>/people/", campaigns.people, name="people"),
    path("campaigns/<key:pk>/screen/", campaigns.screen, name="screen"),
    path("campaigns/<key:pk>/print/", downloads.table_print, name="table-print"),
    path("campaigns/<key:pk>/table.<key:form>", downloads.table_file, name="table-file"),
    path("campaigns/<key:pk>/campaign.json", downloads.campaign_file, name="campaign-file"),
    path("join/<key:pk>/", joining.join, name="join"),
    path("join/<key:pk>/pulse", joining.pulse, name="join-pulse"),
    path("account/", accounts.account, name="account"),
    path("account/guests/", accounts.set_aside, name="guests"),
    path("account/everything.zip", downloads.everything, name="everything"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("recover/<key:pk>/", accounts.recover, name="recover"),
    path("rules/<key:slug>/", reference.rules, name="rules"),
    path("rules/<key:slug>/<key:what>.<key:form>", downloads.game_file, name="game-file"),
    path("sheet.schema.json", reference.schema, name="schema"),
    path("manifest.webmanifest", reference.manifest, name="manifest"),
    path("robots.txt", reference.robots, name="robots"),
    path("health", reference.health, name="health"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.broken
