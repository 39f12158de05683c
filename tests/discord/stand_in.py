"""A stand-in for Discord on loopback, which holds requests to the documented format."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

NUMBER, TOKEN = "123456789012345678", "Secret-Token_" + "aB3-" * 14
ADDRESS = f"https://discord.com/api/webhooks/{NUMBER}/{TOKEN}"
HANG = "hang"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        discord = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        discord.asked.append(self.path)
        answer = discord.answers.pop(0) if discord.answers else discord.usual
        if answer == HANG:
            discord.released.wait()
            return
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        if not self.is_well_formed(body):
            status = 400
        elif status == 200:
            discord.messages.append(body["content"])
        self.send_response(status)
        for name, value in (headers | {"Content-Length": "2"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"{}")

    do_GET = do_POST

    def is_well_formed(self, body):
        return (
            self.headers["Content-Type"] == "application/json"
            and self.headers["User-Agent"].startswith("DiscordBot (")
            and parse_qs(urlsplit(self.path).query)["wait"] == ["true"]
            and 0 < len(body["content"].encode("utf-16-le")) // 2 <= 2000
            and body["allowed_mentions"] == {"parse": []}
            and body["flags"] == 4
        )

    def log_message(self, *_):
        pass


class Discord(ThreadingHTTPServer):
    """It gives its `answers` in turn, and then the `usual` one: a status, with any headers."""

    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), Handler)
        self.asked, self.messages, self.answers, self.usual = [], [], [], 200
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    @property
    def api(self):
        return f"http://127.0.0.1:{self.server_port}/api/v10"

    @property
    def lines(self):
        return [line for message in self.messages for line in message.split("\n")]

    @property
    def text(self):
        return "\n".join(self.messages)
