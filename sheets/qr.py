from functools import lru_cache

QR_SCHEME = "qr:"


@lru_cache(maxsize=256)
def qr_code(url: str) -> str:
    """As the address of an image."""
    import segno  # slow to import, and most commands need no code

    return str(segno.make_qr(url, error="m").png_data_uri(scale=1, border=4))
