"""The site as shipped, with `watcher.js` ahead of each page's own scripts.

WebKit neither shows its console to a driver nor lets one add a script to pages.
"""

from pathlib import Path

from django.http import HttpResponse

from tests.served_settings import *  # noqa: F403
from tests.served_settings import MIDDLEWARE as SHIPPED

MIDDLEWARE = [*SHIPPED, f"{__name__}.add_watcher"]


def add_watcher(get_response):
    script = Path(__file__).with_name("watcher.js").read_text()

    def middleware(request):
        if request.path == "/watcher.js":
            return HttpResponse(script, content_type="text/javascript")
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            tag = b'<script src="/watcher.js"></script>'
            response.content = response.content.replace(b"<head>", b"<head>" + tag, 1)
        return response

    return middleware
