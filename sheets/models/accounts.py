from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from sheets.models.base import new_token


class User(AbstractBaseUser):
    """A guest is a user who has no username or password yet."""

    username = models.CharField(max_length=40, unique=True, null=True)
    name = models.CharField(max_length=200, default="")  # as last given at a table
    recovery = models.CharField(max_length=40, unique=True, default=new_token)
    recovery_kept = models.BooleanField(default=False)
    # For a guest whose work is now in another account.
    moved_to = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    objects = BaseUserManager["User"]()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name or self.username or "Guest"

    @property
    def is_guest(self) -> bool:
        return self.username is None


class Receipt(models.Model):
    """Proof that a request has taken effect, so that a retry does not."""

    id = models.CharField(primary_key=True, max_length=32)
    # The guest whom the request created, if any, so that a retry can sign them in.
    guest = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    location = models.TextField(default="")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id
