"""The base of every form that changes something."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import ClassVar, Generic, NamedTuple, TypeVar

from django import forms
from django.forms.utils import ErrorDict
from django.http import HttpRequest, QueryDict

from rules.core.refusal import Refusal
from sheets.access import Access
from sheets.models import User
from sheets.web.taps import Arguments, Tap

A = TypeVar("A", bound=Access, covariant=True)


class Redirect(NamedTuple):
    url: str
    message: str = ""
    cookies: Mapping[str, str] = {}


class Action(forms.Form, Generic[A]):
    """Its fields are cleaned first. `run` then holds the lock, inside a transaction."""

    slug: ClassVar[str]  # its name in templates and requests
    needs: ClassVar[str]  # a property of its access
    keyed_by: ClassVar[tuple[str, ...]] = ()  # the arguments that tell a page's copies of it apart
    repeats: ClassVar[bool] = False  # quick taps each count, as on Move up
    saves_itself: ClassVar[bool] = False
    rolls: ClassVar[bool] = False
    admits_guest: ClassVar[bool] = False
    shows_result: ClassVar[bool] = False  # its page shows more than a message, just once
    keeps_receipt: ClassVar[bool] = True  # without one, a retry runs it again

    Args: type[Arguments] = Arguments

    use_required_attribute = False

    def __init__(
        self,
        request: HttpRequest,
        access: A,
        args: Arguments,
        query: QueryDict,
        tap: Tap | None = None,
        posted: bool = False,
    ) -> None:
        """With `tap`, it is to be carried out. If it is only `posted`, it shows that typing again."""
        bound = posted or tap is not None
        super().__init__(
            request.POST.copy() if bound else None,
            request.FILES if bound else None,
            auto_id="%s",
            prefix=self.prefix_for(args),
        )
        self.request, self.access, self.args, self.query, self.tapped = (
            request,
            access,
            args,
            query,
            tap,
        )
        self.setup()

    @classmethod
    def prefix_for(cls, args: Arguments) -> str:
        keys = (str(getattr(args, name)) for name in cls.keyed_by)
        return "_".join(filter(None, (cls.slug, *keys)))

    @classmethod
    def make_tap(cls, **args: object) -> Tap:
        """For a button. A wrong argument fails here, when the page is drawn."""
        cls.Args.build(**args)
        return Tap(cls.slug, args, repeats=cls.repeats)

    def tap(self, **args: object) -> Tap:
        """For a button of this copy of the form."""
        keys = {name: value for name in self.keyed_by if (value := getattr(self.args, name))}
        return self.make_tap(**keys, **args)

    def setup(self) -> None:
        """Adjust `fields` and `initial`. Of the arguments, only those in `keyed_by` are known."""

    def question(self) -> str:
        """What to ask before running, if it cannot be taken back."""
        return ""

    @contextmanager
    def staged(self) -> Iterator[None]:
        """Around `run`'s transaction, for long work in `bulk.turn`s, which nothing rolls back."""
        yield

    def run(self) -> str | Redirect:
        """Do it, and say what happened. A `Refusal` rolls everything back."""
        raise NotImplementedError

    @property
    def user(self) -> User:
        assert self.access.user
        return self.access.user

    @property
    def closes_editor(self) -> bool:
        """Whether it is the form that the page had opened, by `edit` in its address."""
        return False

    @property
    def was_consumed(self) -> bool:
        """Whether its typing has been used, so that the browser can let go of it."""
        return not self.errors

    def is_ready(self) -> bool:
        return self.is_valid()

    def full_clean(self) -> None:
        if self.tapped:
            super().full_clean()
        else:
            self._errors = ErrorDict()

    def refuse(self, refusal: Refusal) -> None:
        field = refusal.field if refusal.field in self.fields else None
        self.add_error(field, refusal.on_screen(beside_field=field is not None))

    def follow(self, access: A) -> None:  # type: ignore[misc]
        """Before it is shown again, with whatever has changed since it was posted."""
        self.access = access

    def only(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]

    def without(self, *names: str) -> list[forms.BoundField]:
        return [field for field in self if field.name not in names]
