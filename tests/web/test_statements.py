from django.db.models import Q

from sheets.models import Sheet
from sheets.models.statements import compiled


def sheets_at(campaign, owner, oldest_first):
    found = Sheet.objects.filter(Q(owner=owner) | Q(role="shelf"), campaign=campaign)
    return found.select_related("seat").order_by("created" if oldest_first else "-created")


def columns(sheet):
    rows = filter(None, (sheet, sheet.seat))
    return [getattr(row, field.attname) for row in rows for field in row._meta.fields]


def test_a_compiled_query_gives_what_its_queryset_does(cast, django_assert_num_queries):
    quick, key = compiled(sheets_at), cast.campaign.pk
    for arguments in (
        (key, cast.player.user.pk, True),
        (key, cast.fellow.user.pk, True),
        (key, cast.fellow.user.pk, False),
        (key, None, False),
        ("' OR 1=1 --", None, False),
    ):
        wanted = [*map(columns, sheets_at(*arguments))]
        with django_assert_num_queries(1):
            assert [*map(columns, quick(*arguments))] == wanted
