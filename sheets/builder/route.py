"""One reader's way through the builder."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse

from rules.core.building import Remark
from sheets.access import SheetAccess
from sheets.builder.steps import BuilderStep, builder_for


class NextButton(NamedTuple):
    url: str
    label: str
    long_label: str


@dataclass
class Route:
    access: SheetAccess

    @cached_property
    def allowed(self) -> list[BuilderStep]:
        access, steps = self.access, builder_for(self.access.sheet).steps
        if access.sheet.is_gm_list:
            return [step for step in steps if step.in_gm_list]
        if access.can_edit:
            return list(steps)
        shared = access.sheet.document.shared if access.can_edit_part else ()
        return [step for step in steps if any(field in shared for field in step.fields)]

    @cached_property
    def steps(self) -> list[BuilderStep]:
        """Those that apply, and any that has something to be put right."""
        sheet = self.access.sheet
        return [
            step
            for step in self.allowed
            if sheet.is_gm_list or step.applies(sheet.document) or self.remarks_on(step)
        ]

    def find(self, slug: str) -> BuilderStep | None:
        return next((step for step in self.allowed if step.slug == slug), None)

    @cached_property
    def urls(self) -> dict[str, str]:
        start = reverse("build", args=[self.access.key])
        return {step.slug: f"{start}{step.slug}/" for step in self.allowed}

    @property
    def editors(self) -> dict[str, str]:
        """For each part of the sheet, the address of its step."""
        return {
            part: self.urls[step.slug]
            for step in self.steps
            for part in (*step.fields, *step.edits)
        }

    @cached_property
    def remarks(self) -> list[Remark]:
        sheet = self.access.sheet
        if sheet.is_gm_list or not self.access.can_edit_part:
            return []
        order = [step.slug for step in builder_for(sheet).steps]
        found = [each for each in sheet.remarks() if not (each.todo and sheet.is_npc)]
        return sorted(found, key=lambda remark: order.index(remark.step))

    def remarks_on(self, step: BuilderStep) -> list[Remark]:
        return [remark for remark in self.remarks if remark.step == step.slug]

    @property
    def todo(self) -> list[Remark]:
        return [remark for remark in self.remarks if remark.todo]

    @property
    def is_ready(self) -> bool:
        sheet = self.access.sheet
        limits = sheet.document.limits(sheet.table)
        return not self.todo and all(limit.used <= limit.allowed for limit in limits)

    def is_due(self, step: BuilderStep) -> bool:
        """Whether it has something left to do, or nothing in its lists."""
        sheet = self.access.sheet
        document = sheet.document
        limits = [each for each in document.limits(sheet.table) if each.step == step.slug]
        has_room = bool(step.lists) and (not limits or any(each.allowed for each in limits))
        is_empty = has_room and not any(getattr(document, name) for name in step.fields)
        return is_empty or any(remark.step == step.slug for remark in self.todo)

    def after(self, step: BuilderStep) -> BuilderStep | None:
        """The next that is due. Once nothing is left to do, the way leads back to the sheet."""
        later = self.allowed[self.allowed.index(step) + 1 :]
        if self.access.sheet.is_gm_list:
            return next(iter(later), None)
        due = (each for each in later if self.todo and each in self.steps and self.is_due(each))
        return next(due, None)

    def next_button(self, step: BuilderStep) -> NextButton | None:
        """The GM's list has no sheet to end at, so its last step has none."""
        if after := self.after(step):
            return NextButton(self.urls[after.slug], "Next", f"Next: {after.title}")
        if self.access.sheet.is_gm_list:
            return None
        return NextButton(reverse("sheet", args=[self.access.key]), "Done", "See the sheet")

    @property
    def start(self) -> BuilderStep | None:
        wanted = self.find(self.todo[0].step) if self.todo else None
        return wanted or next(iter(self.steps), None)
