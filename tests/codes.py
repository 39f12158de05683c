"""QR codes, read from pixels as a phone's camera reads them."""

import io

import pypdfium2
import zxingcpp
from PIL import Image


def scan(picture):
    image = Image.open(io.BytesIO(picture)) if isinstance(picture, bytes) else picture
    (code,) = zxingcpp.read_barcodes(image.convert("L"), zxingcpp.BarcodeFormat.QRCode)
    return code.text


def scan_pdf(content):
    return scan(pypdfium2.PdfDocument(content)[0].render(scale=200 / 72).to_pil())


def scan_terminal(output):
    """Each character is two dots, one above the other, lit on a dark screen."""
    rows = [line for line in output.splitlines() if line and set(line) <= set(" ▀▄█")]
    dots = [[char in lit for char in row] for row in rows for lit in ("▀█", "▄█")]
    image = Image.frombytes(
        "L", (len(dots[0]), len(dots)), bytes(255 * dot for row in dots for dot in row)
    )
    return scan(image.resize((image.width * 6, image.height * 6), Image.Resampling.NEAREST))
