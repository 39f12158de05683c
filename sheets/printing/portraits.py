import io
import warnings

from rules.refusal import Refusal

SIDE = 480
MOST_PIXELS = 64_000_000  # a JPEG is scaled down as it is read, so it may have four times as many
LARGEST_KEPT = 200_000  # bytes
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")


def prepare(content: bytes) -> bytes:
    """Upright, scaled down, and encoded afresh, so that no metadata comes along."""
    from PIL import Image, ImageOps

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=FORMATS) as image,
        ):
            if _is_prepared(image, content):
                image.load()
                return content  # so that export and import lose nothing
            image.draft("RGB", (SIDE * 2, SIDE * 2))
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((SIDE * 4, SIDE * 4))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(
            "That picture has too many pixels. Scale it down to 64 megapixels or less."
        ) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That is not a readable JPEG, PNG, WebP, GIF or AVIF picture.") from None
    upright.thumbnail((SIDE, SIDE))
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    buffer = io.BytesIO()
    flat.save(buffer, "JPEG", quality=82, optimize=True)
    return buffer.getvalue()


def _is_prepared(image: object, content: bytes) -> bool:
    from PIL.JpegImagePlugin import JpegImageFile

    return (
        isinstance(image, JpegImageFile)
        and image.mode == "RGB"
        and max(image.size) <= SIDE
        and len(content) <= LARGEST_KEPT
        and [(name, len(data)) for name, data in image.applist] == [("APP0", 14)]
        and content.find(b"\xff\xd9") == len(content) - 2
    )
