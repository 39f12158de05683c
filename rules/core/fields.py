"""The value types of stored documents, forgiving in form and strict in content."""

import difflib
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    TypeAdapter,
    ValidationError,
)
from pydantic_core import ErrorDetails

from rules.core import dice
from rules.core.refusal import InvalidValue, Refusal

NAME_LENGTH = 200
TEXT_LENGTH = 2000
NOTES_LENGTH = 20_000
LIST_LENGTH = 200
MOST_POINTS = 1_000_000

UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# What `dice.parse` reads, in its usual spellings.
DAMAGE_PATTERN = (
    r"^(|[1-9]\d{0,2}|1000|([1-9]|1\d|20)?[dD]([2-9]|[1-9]\d|100|%)( ?[-+−] ?(\d{1,3}|1000))?)$"
)
MINUS = str.maketrans("−–—", "---")
# How people write each unit after a number.
UNITS = {
    "m": r"m|metres?|meters?",
    "ft": r"ft|feet|foot|['’′]",
    "tons": r"t|(cubic )?ton(ne)?s?",
    "credits": r"cr|credits?",
}


def tidy_text(value: object) -> object:
    if type(value) is int:
        return str(value)
    if not isinstance(value, str):
        return "" if value is None else value
    # Text copied from a PDF holds control characters that nobody can see to take out.
    text = UNPRINTABLE.sub("", "\n".join(value.replace("\ufeff", "").splitlines()))
    return unicodedata.normalize("NFC", text.strip())


def tidy_line(value: object) -> object:
    text = tidy_text(value)
    return " ".join(text.split()) if isinstance(text, str) else text


def tidy_word(text: str) -> str:
    """`Combat Suit` and `combat-suit` are both `combat_suit`."""
    return "_".join(unicodedata.normalize("NFKC", text).casefold().replace("-", " ").split())


def without_unit(text: str, unit: str) -> str:
    """Only the unit that is asked for goes, so that 50 ft is never taken for 50 m."""
    return re.sub(rf"(?<=\d) ?({UNITS[unit]})\.?(?!\w)", "", text, flags=re.I) if unit else text


def tidy_number(value: object, unit: str = "") -> object:
    if isinstance(value, bool):
        raise Refusal("Must be a whole number, not true or false.")
    if not isinstance(value, str):
        return value
    text = without_unit(str(tidy_line(value)), unit).translate(MINUS)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)  # of any script, or full-width
    text = re.sub(r"^([+-]) ", r"\1", text)
    if re.fullmatch(r"\d{1,3}\.000", text):
        raise Refusal(f"“{text}” could be read in two ways. Write it without the point.")
    in_thousands = re.fullmatch(r"-?[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?", text)
    return re.sub("[, ]", "", text) if in_thousands else text


def tidy_decimal(value: object, unit: str = "") -> object:
    """With a point or a comma. A third place is refused, as 1.250 is over a thousand to many."""
    if isinstance(value, bool):
        raise Refusal("Must be a number, not true or false.")
    value = tidy_number(value, unit)
    if isinstance(value, str):
        value = re.sub(r"^(\d*),(?=\d+$)", r"\1.", value)
    if isinstance(value, str | float) and re.search(r"\.\d{3}|\de-", str(value)):
        raise Refusal("Give at most two decimal places, such as 2.25.")
    return value


def hundredths(number: float) -> int | float:
    """Whole numbers stay integers, so that they are written and shown without a point."""
    rounded = round(number, 2)
    return int(rounded) if rounded == int(rounded) else rounded


def measured_in(unit: str) -> BeforeValidator:
    """As `Whole`, for a number that may have its unit after it."""
    return BeforeValidator(lambda value: tidy_number(value, unit))


def filled(name: str) -> "Json":
    """JSON Schema for an object in which this text is given, and is not empty."""
    return {"required": [name], "properties": {name: {"minLength": 1}}}


def _add_conditions(schema: "Json", model: type["Model"]) -> None:
    if conditions := model.conditions():
        schema["allOf"] = conditions
        # A key that is needed only on a condition is not needed always.
        sometimes = {key for each in conditions for key in each.get("else", {}).get("required", ())}
        schema["required"] = [key for key in schema["required"] if key not in sometimes]


Word = BeforeValidator(lambda value: tidy_word(value) if isinstance(value, str) else value)
Whole = BeforeValidator(tidy_number)
Flag = Annotated[bool, Word]
Line = Annotated[str, Field(max_length=NAME_LENGTH), BeforeValidator(tidy_line)]
Name = Annotated[
    str,
    Field(min_length=1, max_length=NAME_LENGTH, json_schema_extra={"pattern": r"[^\s\x00-\x1f]"}),
    BeforeValidator(tidy_line),
]
Text = Annotated[str, Field(max_length=TEXT_LENGTH), BeforeValidator(tidy_text)]
Notes = Annotated[str, Field(max_length=NOTES_LENGTH), BeforeValidator(tidy_text)]
Id = Annotated[str, Field(pattern=r"^[a-z0-9_]{0,24}$"), Word]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS), Whole]
Count = Annotated[int, Field(ge=1, le=9999), Whole]
Quantity = Annotated[int, Field(ge=0, le=9999), Whole]  # none left is still worth a line
Tons = Annotated[
    float,
    Field(ge=0, le=MOST_POINTS, allow_inf_nan=False),
    BeforeValidator(lambda value: tidy_decimal(value, "tons")),
    AfterValidator(hundredths),
    PlainSerializer(hundredths),
]
Damage = Annotated[
    Line,
    Field(json_schema_extra={"pattern": DAMAGE_PATTERN}),
    AfterValidator(lambda text: text and str(dice.parse(text))),
]
Listed = Field(max_length=LIST_LENGTH, fail_fast=True)


Json = dict[str, Any]


class Bounds(NamedTuple):
    """What a field takes, for a form to ask for the same."""

    type: str  # as JSON Schema names it
    least: int | None
    most: int | None  # for text, its length
    words: list[str]  # if only these will do


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, json_schema_extra=_add_conditions
    )

    # By field, what its values are called on screen, where tidying the stored word will not do.
    choices: ClassVar[Mapping[str, Mapping[object, str]]] = {}

    @classmethod
    def label_of(cls, name: str) -> str:
        field = cls.model_fields.get(name)
        return (field and field.title) or name.replace("_", " ").capitalize()

    @classmethod
    def words_for(cls, name: str, value: object) -> str:
        """A field's value as the screen shows it."""
        if isinstance(value, list | tuple):
            return "/".join(map(str, value))
        if words := cls.choices.get(name, {}).get(value):
            return words
        if name in cls.model_fields and get_origin(cls.model_fields[name].annotation) is Literal:
            return str(value).replace("_", " ").capitalize()
        return "" if value is None else str(value)

    @classmethod
    def conditions(cls) -> list[Json]:
        """What its validators ask of several fields together, as JSON Schema."""
        return []

    @classmethod
    def bounds(cls, name: str) -> Bounds:
        schema = TypeAdapter(cls.model_fields[name].rebuild_annotation()).json_schema()
        schema = schema.get("anyOf", [schema])[0]
        least = schema.get("minimum", schema.get("minLength"))
        most = schema.get("maximum", schema.get("maxLength"))
        return Bounds(schema["type"], least, most, schema.get("enum", []))

    @classmethod
    def build(cls, /, **values: object) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise _refusal(error, cls) from None

    def edit(self, **changes: object) -> Self:
        """A changed copy. Unlike `model_copy`, it is validated."""
        return self.build(
            **{name: getattr(self, name) for name in type(self).model_fields} | changes
        )


CAUSES = {
    "missing": "is missing",
    "greater_than_equal": "must be at least {ge:,}, not {input}",
    "less_than_equal": "must be at most {le:,}, not {input}",
    "string_too_long": "must be at most {max_length:,} characters long",
    "string_too_short": "must not be empty",
    "too_long": "holds at most {max_length:,} entries",
    "literal_error": "must be {expected}, not {input}",
    "string_pattern_mismatch": "must be up to 24 letters and digits",
    "int": "must be a whole number, not {input}",
    "float": "must be a number, not {input}",
    "finite": "must be an ordinary number, not {input}",
    "bool": "must be true or false, not {input}",
    "string": "must be text in quotes",
    "tuple": "must be a list in [square brackets]",
    "model": "must be an object in {{curly brackets}}",
}


def place(path: tuple[int | str, ...]) -> str:
    """Where in a file something is, with lists counted from 1."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part[:40]}" for part in path)
    return "".join(parts).lstrip(".").encode(errors="replace").decode()


def _refusal(error: ValidationError, model: type[Model]) -> Refusal:
    # An unknown key comes first: it is usually the missing one, misspelt.
    found = sorted(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    lines = [f"{place(each['loc'])}: {_cause(each, model)}".lstrip(": ") for each in found[:5]]
    field = next((part for part in reversed(found[0]["loc"]) if isinstance(part, str)), "")
    return InvalidValue(" ".join(lines), field, model.label_of(field), _cause(found[0], model))


def _cause(error: ErrorDetails, model: type[BaseModel]) -> str:
    kind, details = error["type"], error.get("ctx", {})
    if kind == "value_error":
        return str(details["error"])
    if kind == "extra_forbidden":
        near = difflib.get_close_matches(str(error["loc"][-1])[:40], _names(model), 1, 0.7)
        guess = f" Did you mean “{near[0]}”?" if near and near[0] != error["loc"][-1] else ""
        return f"is not a known key here.{guess}"
    details = {key: hundredths(v) if isinstance(v, float) else v for key, v in details.items()}
    cause = CAUSES.get(kind) or CAUSES.get(kind.split("_")[0])
    given = "null" if error["input"] is None else repr(error["input"])[:40]
    return f"{cause.format(input=given, **details) if cause else error['msg']}."


def _names(model: type[BaseModel]) -> Iterator[str]:
    schema = model.model_json_schema()
    for part in (schema, *schema.get("$defs", {}).values()):
        yield from part.get("properties", ())
