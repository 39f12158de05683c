import io
import math
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, NamedTuple

import pi_heif
from PIL import Image, ImageCms, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

from rules.core.document import Crop
from rules.core.refusal import Refusal


class Size(NamedTuple):
    side: int  # of a square picture. Another shape has the same area, so a tall one stays sharp
    most_bytes: int

    @property
    def longest(self) -> int:
        return 3 * self.side


PORTRAIT = Size(480, 200_000)
HANDOUT = Size(1200, 600_000)  # enough for the lettering on a map
QUALITIES = (82, 70, 55, 40, 25, 10)  # the first that fits is used
LONGEST_SIDE = 65_535
MOST_MEMORY = 180_000_000  # enough for a phone's 50-megapixel JPEG, even a progressive one
# What decoding takes at worst, as measured with Pillow 13.
BYTES_A_PIXEL = {"JPEG": 6, "PNG": 10, "GIF": 10, "WEBP": 18, "AVIF": 18, "HEIF": 20}
BYTES_A_PHONE_PIXEL = 7  # in the plain kind of HEIC, which lets in an iPhone's 24 megapixels

pi_heif.register_heif_opener()

# So that `MOST_MEMORY` holds for the process. A lock would not do: each thread keeps what it frees.
one_thread = ThreadPoolExecutor(1)


def prepare(file: IO[bytes], size: Size = PORTRAIT) -> bytes:
    """Upright, scaled down, and encoded afresh, so that no metadata comes along."""
    try:
        return one_thread.submit(lambda: _prepare(file.read(), size)).result()
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise _too_large() from None
    except (OSError, ValueError, SyntaxError, RuntimeError, EOFError):
        raise Refusal(
            "That is not a readable JPEG, PNG, HEIC, WebP, GIF or AVIF picture."
        ) from None


def is_picture(content: bytes) -> bool:
    """By its first bytes alone, since opening some formats already takes much memory."""
    Image.init()
    checks = (Image.OPEN[name][1] for name in BYTES_A_PIXEL)
    return any(accepts and accepts(content[:16]) for accepts in checks)


def _prepare(content: bytes, size: Size) -> bytes:
    with (
        warnings.catch_warnings(action="ignore"),
        Image.open(io.BytesIO(content), formats=list(BYTES_A_PIXEL)) as image,
    ):
        if _is_prepared(image, content, size):
            image.load()
            return content  # so that export and import lose nothing
        memory = _scan_buffer(image, content) if isinstance(image, JpegImageFile) else 0
        image.draft("RGB", (size.side, size.side))  # a JPEG is scaled down as it is read
        memory += image.width * image.height * _bytes_a_pixel(image)
        memory += 4 * (size.side**2 - PORTRAIT.side**2)  # the rest was measured for a portrait
        if memory + len(content) > MOST_MEMORY or max(image.size) > LONGEST_SIDE:
            raise _too_large()
        small = _in_8_bits(image)
        # A palette is scaled without smoothing, so the last of that waits until it is in colour.
        small.thumbnail(_kept_size(small, size, 2 if small.mode in ("1", "P") else 1))
        upright = _in_srgb(ImageOps.exif_transpose(small))
    upright.thumbnail(_kept_size(upright, size))
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    return _encoded(flat, size.most_bytes)


def _encoded(image: Image.Image, most_bytes: int) -> bytes:
    for quality in QUALITIES:
        buffer = io.BytesIO()
        image.save(buffer, "JPEG", quality=quality, optimize=True)
        if buffer.tell() <= most_bytes:
            break
    return buffer.getvalue()


def cropped(jpeg: bytes, crop: Crop) -> bytes:
    """The chosen square of a prepared portrait."""
    with Image.open(io.BytesIO(jpeg)) as image:
        side = max(1, min(image.size) * 100 // crop.zoom)
        left = (image.width - side) * crop.across // 100
        top = (image.height - side) * crop.down // 100
        buffer = io.BytesIO()
        image.crop((left, top, left + side, top + side)).save(buffer, "JPEG", quality=82)
    return buffer.getvalue()


def _kept_size(image: Image.Image, size: Size, times: int = 1) -> tuple[int, int]:
    long, short = max(image.size), min(image.size)
    side = times * min(size.longest, math.ceil(size.side * math.sqrt(long / short)))
    return side, side


def _in_8_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion of 16-bit grey clips it, to nearly all white."""
    return image.point(lambda grey: grey / 257).convert("L") if image.mode == "I;16" else image


def _in_srgb(image: Image.Image) -> Image.Image:
    """With transparency. The profile is not kept, and without it a phone's Display P3 looks dull."""
    if image.mode not in ("L", "CMYK") or "transparency" in image.info:
        image = image.convert("RGBA")
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # browsers too ignore a profile that they cannot use
            profiles = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            mode = "RGBA" if image.mode == "RGBA" else "RGB"
            image = ImageCms.profileToProfile(image, *profiles, outputMode=mode) or image
    return image.convert("RGBA")


def _bytes_a_pixel(image: Image.Image) -> int:
    if (image.mode, image.info.get("bit_depth"), image.info.get("chroma")) == ("RGB", 8, 420):
        return BYTES_A_PHONE_PIXEL
    # A phone's MPO is a JPEG too.
    return BYTES_A_PIXEL["JPEG" if isinstance(image, JpegImageFile) else str(image.format)]


def _scan_buffer(image: JpegImageFile, content: bytes) -> float:
    """A JPEG that comes in several scans is first held at full size, at two bytes a sample."""
    assert image.fp
    # Pillow has just read the first scan's header, which is this long if it covers every colour.
    all_colours = content.startswith(b"\xff\xda", image.fp.tell() - 8 - 2 * image.layers)
    if all_colours and "progressive" not in image.info:
        return 0
    samples = [across * down for _, across, down, _ in image.layer]
    return 2 * image.width * image.height * sum(samples) / max([1, *samples])


def _too_large() -> Refusal:
    return Refusal("That picture has too many pixels. Scale it down to 9 megapixels or less.")


def _is_prepared(image: Image.Image, content: bytes, size: Size) -> bool:
    return (
        isinstance(image, JpegImageFile)
        and image.mode == "RGB"
        and max(image.size) <= size.longest
        and image.width * image.height <= (size.side + 2) ** 2  # each side was rounded
        and len(content) <= size.most_bytes
        and [(name, len(data)) for name, data in image.applist] == [("APP0", 14)]
        and content.find(b"\xff\xd9") == len(content) - 2
    )
