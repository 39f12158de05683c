"""One request to Discord's "Execute Webhook", and what its answer means."""

import http.client
import json
from contextlib import closing
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from django.conf import settings

from sheets.models import Webhook
from sheets.models.discord import Trouble

SECONDS = 10  # for each of connecting, sending and reading
LONGEST_WAIT = 24 * 3600
SUPPRESS_EMBEDS = 1 << 2
HEADERS = {"Content-Type": "application/json", "User-Agent": "DiscordBot (rollwright, 1)"}


class Answer(NamedTuple):
    trouble: Trouble
    wait: float = 0  # seconds, as Discord asks
    is_global: bool = False  # the wait is for every webhook


def post(webhook: Webhook, content: str) -> Answer:
    """By `http.client`, which follows no redirect, and names no address in its errors."""
    api = urlsplit(settings.DISCORD_API)
    kind = http.client.HTTPSConnection if api.scheme == "https" else http.client.HTTPConnection
    # Without `wait`, Discord would not say if it had failed to save the message.
    query = {"wait": "true"} | ({"thread_id": webhook.thread} if webhook.thread else {})
    path = f"{api.path}/webhooks/{webhook.number}/{webhook.token}?{urlencode(query)}"
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    try:
        with closing(kind(api.netloc, timeout=SECONDS)) as connection:
            connection.request("POST", path, json.dumps(message), HEADERS)
            response = connection.getresponse()
            return _answer(response.status, response.headers)
    except (OSError, http.client.HTTPException):
        return Answer(Trouble.UNREACHABLE)


def _answer(status: int, headers: http.client.HTTPMessage) -> Answer:
    if status == 429:
        wait = _seconds(headers["Retry-After"])
        return Answer(Trouble.LIMITED, wait, is_global="X-RateLimit-Global" in headers)
    if 200 <= status < 300:
        is_spent = headers["X-RateLimit-Remaining"] == "0"
        return Answer(Trouble.NONE, _seconds(headers["X-RateLimit-Reset-After"]) if is_spent else 0)
    if status in (401, 404):
        return Answer(Trouble.GONE)
    return Answer(Trouble.REFUSED if status in (400, 403, 413) else Trouble.BROKEN)


def _seconds(header: str | None) -> float:
    try:
        return min(LONGEST_WAIT, max(0, float(header or "")))
    except ValueError:
        return 5
