from typing import IO

from django.http import FileResponse, HttpResponse
from django.utils.http import content_disposition_header

TYPES = {
    "html": "text/html; charset=utf-8",
    "json": "application/json",
    "md": "text/markdown; charset=utf-8",
    "pdf": "application/pdf",
    "zip": "application/zip",
}


def attachment(content: str | bytes, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(content, TYPES[name.rpartition(".")[2]], headers=headers)


def large_attachment(file: IO[bytes], name: str) -> FileResponse:
    """A zip or a PDF, which is sent as it is read."""
    response = FileResponse(file, as_attachment=True, filename=name)
    response["Content-Encoding"] = "identity"  # it is compressed already
    response.block_size = 2**18
    return response
