import hashlib
from collections import Counter
from collections.abc import Mapping
from typing import Any, Self

from django.db import models
from django.utils import timezone

from rules import changes, files
from rules.approval import Approvals, Status
from rules.document import Document, Remark
from rules.game import Game
from rules.games import GAMES
from rules.memo import remembered
from rules.provenance import Provenance
from rules.table import Table
from sheets.models.accounts import User
from sheets.models.base import Lockable, Parsed, parse
from sheets.models.campaigns import Campaign, Seat


class Role(models.TextChoices):
    PLAYER = "player"  # also any sheet outside a campaign
    PARTY = "party"
    NPC = "npc"
    SHELF = "shelf"  # the GM's own skills, powers and weapons, for the players' pickers


class Visibility(models.TextChoices):
    UNSEEN = "unseen", "Unseen"
    NAME = "name", "Name only"
    OPEN = "open", "Open"


@remembered
def _reviewed(document: Document, approvals: Approvals) -> tuple[Mapping[str, Status], Document]:
    """Each petition's status, and the document without those that are not approved."""
    statuses = {key: approvals.status(each) for key, each in document.petitioned.items()}
    return statuses, document.without({key for key, s in statuses.items() if s != "approved"})


class Sheet(Lockable):
    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="sheets")
    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, related_name="sheets")
    seat = models.ForeignKey(Seat, models.PROTECT, null=True, related_name="sheets")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.UNSEEN)
    in_play = models.BooleanField(default=False)
    folder = models.CharField(max_length=10, default="")  # or archive, or trash

    document_json = models.TextField()
    provenance_json = models.TextField(default="{}")
    approvals_json = models.TextField(default="{}")
    revision = models.PositiveIntegerField(default=0)
    undo_to = models.PositiveIntegerField(null=True)

    # Copied from the above, for queries.
    slug = models.CharField("game", max_length=20)
    keywords = models.TextField(default="")
    gm_waiting = models.PositiveIntegerField(default=0)
    owner_waiting = models.PositiveIntegerField(default=0)

    picture = models.CharField(max_length=16, default="")  # a digest of the portrait
    share = models.CharField(max_length=40, unique=True, null=True)
    printed = models.CharField(max_length=16, default="")  # the edition last downloaded
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)

    provenance = Parsed("provenance_json", Provenance)
    approvals = Parsed("approvals_json", Approvals)

    def __str__(self) -> str:
        return self.document.title

    @classmethod
    def start(
        cls,
        document: Document,
        provenance: Provenance,
        author: str,
        summary: str,
        portrait: bytes = b"",
        **columns: Any,
    ) -> Self:
        sheet = cls(slug=document.game, document_json=files.store(document), **columns)
        sheet.save(force_insert=True)
        sheet.write(document, author, provenance, summary, picture=sheet.keep_portrait(portrait))
        return sheet

    @property
    def document(self) -> Document:
        return files.load_stored(self.document_json)

    @property
    def game(self) -> Game:
        return GAMES[self.slug]

    @property
    def table(self) -> Table:
        return self.campaign.table if self.campaign else parse("{}", self.game.table)

    @property
    def reviewed(self) -> bool:
        """Whether a GM decides on its entries. The GM's own sheets need no approval."""
        return self.campaign_id is not None and self.role == Role.PLAYER

    @property
    def statuses(self) -> Mapping[str, Status]:
        return _reviewed(self.document, self.approvals)[0] if self.reviewed else {}

    @property
    def playable(self) -> Document:
        """The document without whatever the GM has not approved."""
        return _reviewed(self.document, self.approvals)[1] if self.reviewed else self.document

    def remarks(self) -> list[Remark]:
        document, table = self.document, self.table
        over = (limit for limit in document.limits(table) if limit.used > limit.allowed)
        building = self.reviewed and not self.in_play
        misfits = self.provenance.misfits(document, table) if building else ()
        open_ = (each for each in document.remarks() if self.statuses.get(each.entry) != "approved")
        return [*open_, *(limit.remark for limit in over), *misfits]

    @property
    def todo(self) -> list[Remark]:
        return [] if self.document.gone else [remark for remark in self.remarks() if remark.todo]

    @property
    def edition(self) -> str:
        """Changes when a printout goes out of date, which damage and ammunition do not cause."""
        shown = f"{self.document.fresh} {dict(self.statuses)} {self.picture}"
        return hashlib.sha256(shown.encode()).hexdigest()[:16]

    def write(
        self,
        document: Document,
        author: str,
        provenance: Provenance | None = None,
        summary: str = "",
        undoing: "Revision | None" = None,
        picture: str | None = None,
    ) -> str:
        """The one writer, for a caller that holds the lock. Returns what changed, in words."""
        before = self.document
        if self.campaign:
            document = document.under(self.campaign.table)
        lines = changes.describe(before, document)
        repictured = picture not in (None, self.picture)
        if repictured and self.revision:
            lines.append("Changed the portrait" if picture else "Removed the portrait")
        if not lines and not summary and provenance in (None, self.provenance):
            return ""
        # In a campaign, what was earned is undone in the log and nowhere else.
        built = document.with_earnings(before) if self.campaign else document
        if undoing:
            self.undo_to = undoing.undo_to
        elif self.revision and (repictured or built.fresh != before.fresh):
            self.undo_to = self.revision
        self.revision += 1
        self.picture = self.picture if picture is None else picture
        self.document_json = files.store(document)
        self.provenance = provenance or self.provenance
        self.keywords = f"{document.title} {document.subtitle} {self.game.title}".casefold()
        self.updated = timezone.now()
        self.save_counting(
            "document_json",
            "provenance_json",
            "revision",
            "undo_to",
            "picture",
            "keywords",
            "updated",
        )
        lines = [summary, *lines] if summary else lines or ["Rolled the same again"]
        Revision.objects.create(
            sheet=self,
            campaign=self.campaign,
            number=self.revision,
            author=author,
            summary="\n".join(lines),
            document_json=self.document_json,
            provenance_json=self.provenance_json,
            undo_to=self.undo_to,
            picture=self.picture,
        )
        return "; ".join(lines[:6]) + ("; and more" if len(lines) > 6 else "")

    def set_approvals(self, approvals: Approvals) -> None:
        self.approvals = approvals
        self.save_counting("approvals_json")

    def save_counting(self, *columns: str) -> None:
        """Save these columns, and with them how much waits for the GM and for the owner."""
        counts = Counter(self.statuses.values())
        waiting = counts["pending"], counts.total() - counts["pending"] - counts["approved"]
        changed = waiting != (self.gm_waiting, self.owner_waiting)
        self.gm_waiting, self.owner_waiting = waiting
        self.save(update_fields=[*columns, *("gm_waiting", "owner_waiting") * changed])
        if changed and self.campaign:
            self.campaign.count_waiting()

    def portrait(self) -> bytes:
        return bytes(self.portraits.get(digest=self.picture).jpeg) if self.picture else b""

    def keep_portrait(self, jpeg: bytes) -> str:
        """Returns the digest by which a revision can show it. Earlier ones stay, for undo."""
        digest = hashlib.sha256(jpeg).hexdigest()[:16] if jpeg else ""
        if jpeg:
            self.portraits.get_or_create(digest=digest, defaults={"jpeg": jpeg})
        return digest


class Revision(models.Model):
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="revisions", db_index=False)
    campaign = models.ForeignKey(
        Campaign, models.SET_NULL, null=True, related_name="revisions", db_index=False
    )
    number = models.PositiveIntegerField()
    author = models.CharField(max_length=200)
    summary = models.TextField()
    document_json = models.TextField()
    provenance_json = models.TextField()
    picture = models.CharField(max_length=16)
    undo_to = models.PositiveIntegerField(null=True)
    created = models.DateTimeField(default=timezone.now)

    provenance = Parsed("provenance_json", Provenance)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sheet", "number"], name="one_revision_each")
        ]
        indexes = [models.Index(fields=["campaign", "id"])]

    def __str__(self) -> str:
        return f"Revision {self.number}"

    @property
    def document(self) -> Document:
        return files.load_stored(self.document_json)


class Portrait(models.Model):
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="portraits")
    digest = models.CharField(max_length=16)
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.sheet_id}"
