"""A webhook's address, as a GM pastes it."""

import re
from typing import NamedTuple

from rules.core.refusal import Refusal

WEBHOOK = re.compile(
    r"(?:https://)?(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks"
    r"/(?P<number>\d{15,20})/(?P<token>[\w-]{30,200})/?(?:\?(?P<query>[\w=&]*))?",
    re.ASCII | re.IGNORECASE,
)
THREAD = re.compile(r"(?:^|&)thread_id=(\d{15,20})(?:&|$)")


class Address(NamedTuple):
    number: str
    token: str
    thread: str


def read(text: str) -> Address:
    """No refusal repeats it, as it is a secret."""
    found = WEBHOOK.fullmatch(text.strip("<>\"' "))
    if found is None and re.search(r"discord(app)?\.(com/(channels|invite)|gg)/", text.lower()):
        raise Refusal(
            "That is a link to a channel or an invitation. Press Copy Webhook URL in the channel’s "
            "settings, under Integrations."
        )
    if found is None:
        raise Refusal(
            "That is not a whole Discord webhook address, which begins "
            "https://discord.com/api/webhooks/."
        )
    thread = THREAD.search(query := found["query"] or "")
    if "thread" in query.lower() and not thread:
        raise Refusal("After ?thread_id= comes the thread’s id, a number of 15 to 20 digits.")
    return Address(found["number"], found["token"], thread[1] if thread else "")
