"""The body of a request, as a page's form would send it."""

from urllib.parse import parse_qsl

KEYS = (
    "game",
    "sheet",
    "entry",
    "prompt",
)  # the arguments that tell a page's copies of a form apart


def prefix(action):
    slug, _, query = action.partition("?")
    return "_".join([slug, *(value for name, value in parse_qsl(query) if name in KEYS)])


def body(action, screen=(), confirmed=True, **fields):
    """`fields` are the action's own, and `screen` is whatever else the page holds."""
    own = {
        name if name == "once" or "-" in name else f"{prefix(action)}-{name}": value
        for name, value in fields.items()
    }
    answer = f"{'&' if '?' in action else '?'}confirmed=1" if confirmed else ""
    return {"do": action + answer, **own, **dict(screen)}
