import logging
import re

# A link's secret is 24 such characters and a sign-in's 32. No word is as long.
SECRET = re.compile(r"(?<=/webhooks/)\S+|[a-z0-9]{20,}")


class Redacting(logging.Formatter):
    """Works on the finished text, so it covers every logger's messages, and tracebacks too."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET.sub("[secret]", super().format(record))
