import io
import struct
from random import Random

import pytest
from PIL import Image, ImageCms

from rules.core.refusal import Refusal
from sheets.printing import portraits
from tests.cast import at, fresh, upload
from tests.running import FIXTURES

HEIC = (FIXTURES / "sideways.heic").read_bytes()  # red beside navy, to be turned red side up


def saved(image, kind, **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def kept(me, content):
    sheet = me.create()
    me.do(at(sheet), "portrait", picture=upload(content))
    jpeg = fresh(sheet).portrait()
    assert portraits.prepare(io.BytesIO(jpeg)) == jpeg  # as when it is exported and imported
    return Image.open(io.BytesIO(jpeg))


def display_p3():
    """The sRGB profile, whose curves it shares, with the primaries of Display P3."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, xyz in {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.2920, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }.items():
        (start,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(each * 65536) for each in xyz))
    return bytes(profile)


def test_an_iphones_heic_is_turned_upright_once_and_stripped(me):
    image = kept(me, HEIC)
    assert image.size == (64, 96) and not image.getexif()
    assert image.getpixel((32, 10)) == pytest.approx((255, 0, 0), abs=8)


@pytest.mark.parametrize("side", [40, 2400])
def test_sixteen_bit_grey_keeps_its_shade(me, side):
    image = kept(me, saved(Image.new("I;16", (side, side), 100 * 257), "PNG"))
    assert image.getpixel((9, 9)) == pytest.approx((100, 100, 100), abs=2)


@pytest.mark.parametrize(
    ("size", "becomes"),
    [((300, 900), (277, 832)), ((2000, 2000), (480, 480)), ((9000, 50), (1440, 8))],
)
def test_a_picture_of_any_shape_is_kept_whole(me, size, becomes):
    picture = Image.new("RGB", size, "navy")
    picture.paste("white", (0, 0, size[0] // 4, size[1] // 4))
    image = kept(me, saved(picture, "PNG"))
    assert image.size == becomes and min(image.getpixel((0, 0))) > 230


@pytest.mark.parametrize("size", [portraits.PORTRAIT, portraits.HANDOUT])
@pytest.mark.parametrize("shape", [(1200, 1200), (1700, 1100), (700, 3000)])
def test_even_noise_is_kept_within_its_size_and_then_left_alone(size, shape):
    noise = Image.frombytes("1", (shape[0] * 3, shape[1]), Random(1).randbytes(2_000_000))
    noise = Image.frombytes("RGB", shape, noise.convert("L").tobytes())
    jpeg = portraits.prepare(io.BytesIO(saved(noise, "PNG")), size)
    width, height = Image.open(io.BytesIO(jpeg)).size
    assert len(jpeg) <= size.most_bytes and width * height == pytest.approx(size.side**2, rel=0.01)
    assert portraits.prepare(io.BytesIO(jpeg), size) == jpeg


def test_a_tall_picture_shows_its_head_until_another_square_is_chosen(me):
    picture, sheet = Image.new("RGB", (300, 900), "navy"), me.create()
    picture.paste("white", (0, 0, 300, 300))
    me.do(at(sheet), "portrait", picture=upload(saved(picture, "PNG")))

    def shown():
        image = Image.open(io.BytesIO(me.get(at(sheet, "portrait.jpg")).content))
        return image.size, min(image.getpixel((50, 50))) > 230

    assert shown() == ((277, 277), True)
    me.do(at(sheet), "crop", down="100", zoom="200")
    assert shown() == ((138, 138), False)
    me.do("/sheets/", "import", uploads=upload(me.get(at(sheet, "sheet.json")).content))
    assert me.user.sheets.latest("created").document.crop == fresh(sheet).document.crop


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "RGB"), ("PNG", "RGBA"), ("PNG", "P")])
def test_display_p3_becomes_srgb(me, kind, mode):
    red = Image.new("RGB", (40, 40), (234, 51, 35))  # sRGB's full red, in Display P3
    red = red.quantize() if mode == "P" else red.convert(mode)
    image = kept(me, saved(red, kind, icc_profile=display_p3()))
    assert image.getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=8)


def test_a_broken_profile_is_ignored_and_what_is_clear_turns_white(me):
    for profile in (b"nonsense", display_p3()):
        clear = saved(Image.new("RGBA", (9, 9), (0, 0, 0, 0)), "PNG", icc_profile=profile)
        assert kept(me, clear).getpixel((4, 4)) == (255, 255, 255)


def test_generated_bad_pictures_are_read_or_refused():
    random, picture, refused = Random(1), Image.linear_gradient("L").resize((32, 32)), 0
    samples = [
        HEIC,
        saved(picture.convert("I;16"), "PNG", transparency=40_000),
        saved(picture.convert("CMYK"), "JPEG", icc_profile=display_p3()),
        saved(picture.convert("RGB"), "JPEG", icc_profile=display_p3()),
    ]
    for _ in range(400):
        content = bytearray(random.choice(samples))
        content[random.randrange(len(content))] = random.randrange(256)
        try:
            assert portraits.prepare(io.BytesIO(content)).startswith(b"\xff\xd8")
        except Refusal:
            refused += 1
    assert 0 < refused < 400
