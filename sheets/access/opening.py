"""From a request and the key in its address to an access, or else a 404."""

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest

from sheets.access.members import Access, CampaignAccess, SheetAccess
from sheets.access.visitors import InvitationAccess, Onlooker, RecoveryAccess
from sheets.models import Campaign, Folder, Seat, Sheet, User
from sheets.models.statements import compiled


class InTrash(Http404):
    """The reader's own sheet, which they can put back."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self.sheet = sheet


def user_of(request: HttpRequest) -> User | None:
    """A guest whose work has moved counts as signed out."""
    user = request.user
    if not isinstance(user, User) or user.moved_to_id:
        return None
    return getattr(user, "_wrapped", user)  # each use of Django's lazy stand-in is slow


def moved_to(request: HttpRequest) -> User | None:
    return request.user.moved_to if isinstance(request.user, User) else None


@compiled
def _seats_of(user: int, campaign: str) -> QuerySet[Seat]:
    return Seat.objects.select_related("campaign").filter(user=user, campaign=campaign)


@compiled
def _sheets_by(key: str) -> QuerySet[Sheet]:
    return Sheet.objects.select_related("campaign", "seat").filter(Q(pk=key) | Q(share=key))


def _seat(campaign: Campaign | None, user: User | None) -> Seat | None:
    if not (campaign and user and (seats := _seats_of(user.pk, campaign.pk))):
        return None
    seats[0].campaign = campaign
    return seats[0]


def site(request: HttpRequest) -> Access:
    return Access(user_of(request))


def sheet(request: HttpRequest, key: str) -> SheetAccess:
    user = user_of(request)
    found = next(iter(_sheets_by(key)), None)
    if found is None:
        raise Http404
    if key == found.share:
        user = None  # a share link shows its owner the same as it shows anyone else
    opened = SheetAccess(user, _seat(found.campaign, user), sheet=found, key=key)
    if found.folder == Folder.TRASH:
        raise InTrash(found) if opened.is_owner else Http404
    if not opened.can_read:
        raise Http404
    return opened


def campaign(request: HttpRequest, key: str) -> CampaignAccess:
    user = user_of(request)
    if user is None or not (seats := _seats_of(user.pk, key)):
        raise Http404
    return CampaignAccess(user=user, seat=seats[0])


def invitation(request: HttpRequest, key: str) -> InvitationAccess:
    offered = Seat.objects.select_related("campaign").filter(invitation=key).first()
    found = offered.campaign if offered else Campaign.objects.filter(invitation=key).first()
    if found is None:
        raise Http404("This invitation has been used or revoked. Ask your GM for a new one.")
    user = user_of(request)
    return InvitationAccess(user, _seat(found, user), campaign=found, offered=offered)


def code(request: HttpRequest, key: str) -> InvitationAccess:
    """Once its character is taken, it lets nobody in. For those at the table, it names the sheet."""
    user = user_of(request)
    found = Sheet.objects.select_related("campaign").filter(code=key).first()
    seat = _seat(found.campaign, user) if found else None
    if not (found and found.campaign and (found.is_on_offer or seat)):
        raise Http404(
            "This character has been taken, or its code revoked. Ask your GM for another."
        )
    return InvitationAccess(user, seat, campaign=found.campaign, offered=None, coded=found)


def recovery(request: HttpRequest, key: str) -> RecoveryAccess:
    account = User.objects.filter(recovery=key).first()
    if account is None:
        raise Http404("This recovery link has been replaced, or was not copied whole.")
    return RecoveryAccess(user_of(request), account=account)


def room(key: str) -> Onlooker:
    """Whoever opens it, even the GM, sees the same."""
    found = Campaign.objects.filter(room=key).first()
    if found is None:
        raise Http404("The GM has changed this screen’s link, or closed the campaign.")
    return Onlooker.at(found)
