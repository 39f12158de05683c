import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel holds these inside the package; a checkout holds them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
TEMPLATES = ASSETS / "templates"
STATIC = ASSETS / "static"


@cache
def release() -> str:
    """Changes with any upgrade, after which what was drawn before may be drawn otherwise."""
    code = [*PACKAGE.rglob("*.py"), *(PACKAGE.parent / "rules").rglob("*.py")]
    digest = hashlib.sha256()
    for file in sorted([*code, *TEMPLATES.rglob("*.html"), *STATIC.rglob("*.*")]):
        digest.update(file.read_bytes())
    return digest.hexdigest()
