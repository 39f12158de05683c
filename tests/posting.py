"""The body of a request, as a page's form would send it."""

from urllib.parse import parse_qsl

# The arguments that tell a page's copies of a form apart.
KEYS = ("game", "sheet", "entry", "prompt", "encounter", "foe")
UNKEYED = ("join",)


def prefix(action):
    slug, _, query = action.partition("?")
    keys = (value for name, value in parse_qsl(query) if name in KEYS and slug not in UNKEYED)
    return "_".join([slug, *keys])


def body(action, screen=(), confirmed=True, **fields):
    """`fields` are the action's own, and `screen` is whatever else the page holds."""
    own = {
        name if name == "once" or "-" in name else f"{prefix(action)}-{name}": value
        for name, value in fields.items()
    }
    answer = f"{'&' if '?' in action else '?'}confirmed=1" if confirmed else ""
    return {"do": action + answer, **own, **dict(screen)}
