import random
import struct
import zlib
from array import array

import pytest
from PIL import Image, ImageFile

from retrogames.storage import paths
from retrogames.ui.drawing.photos import Picture


def load(path):
    return Picture(path, "#0000ff").image


def is_near(colour, other):
    return all(abs(ours - theirs) < 20 for ours, theirs in zip(colour, other, strict=True))


def test_a_large_phone_photo_is_turned_upright_and_cropped_square(tmp_path):
    photo = Image.new("RGB", (4000, 3000), "white")
    photo.paste("red", (0, 0, 2000, 3000))
    exif = Image.Exif()
    exif[0x0112] = 6  # its left side is the top
    photo.save(tmp_path / "phone.jpg", exif=exif)
    image = load(tmp_path / "phone.jpg")
    assert image.width == image.height <= 1200
    assert is_near(image.getpixel((image.width - 9, 9)), (255, 0, 0))
    assert is_near(image.getpixel((9, image.height - 9)), (255, 255, 255))


def test_a_photo_of_200_megapixels_opens(tmp_path):
    Image.new("L", (16320, 12240), 100).save(tmp_path / "phone.jpg")
    assert is_near(load(tmp_path / "phone.jpg").getpixel((0, 0)), (100, 100, 100))


@pytest.mark.parametrize(
    ("name", "mode", "size", "colour", "shown"),
    [
        ("clear.png", "RGBA", (50, 50), (255, 0, 0, 0), (0, 0, 255)),
        ("palette.gif", "RGB", (50, 50), (0, 255, 0), (0, 255, 0)),
        ("print.jpg", "CMYK", (50, 50), (0, 255, 255, 0), (255, 0, 0)),
        ("grey.jpg", "L", (50, 50), 100, (100, 100, 100)),
        ("deep.png", "I;16", (50, 50), 25600, (100, 100, 100)),
        ("wide.png", "RGB", (9000, 7), (9, 99, 9), (9, 99, 9)),
        ("dot.bmp", "1", (1, 1), 1, (255, 255, 255)),
    ],
)
def test_pictures_as_people_have_them(tmp_path, name, mode, size, colour, shown):
    Image.new(mode, size, colour).save(tmp_path / name)
    image = load(tmp_path / name)
    assert (image.mode, image.size) == ("RGB", (min(size), min(size)))
    assert is_near(image.getpixel((0, 0)), shown)


@pytest.mark.parametrize("mode", ["L", "LA", "P", "RGB", "RGBA"])
@pytest.mark.parametrize("size", [(150, 201), (201, 150)])
def test_a_png_is_never_decoded_whole_and_comes_out_the_same(tmp_path, monkeypatch, mode, size):
    noise = Image.frombytes("RGBA", (40, 40), random.Random(1).randbytes(6400)).resize(size)
    noise.convert(mode).save(tmp_path / "noise.png")  # smooth enough to use every filter
    with Image.open(tmp_path / "noise.png") as opened:
        whole = opened.convert("RGBA")
    expected = Image.new("RGB", (150, 150), "#0000ff")
    expected.paste(whole, (-((size[0] - 150) // 2), -((size[1] - 150) // 2)), whole)
    monkeypatch.setattr(ImageFile.ImageFile, "load", None)
    assert load(tmp_path / "noise.png").tobytes() == expected.tobytes()


def png_claiming(side):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(b"\0"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "no such file"),
        (b"", "not a JPEG"),
        (b"%!PS-Adobe-3.0 EPSF-3.0", "not a JPEG"),
        (png_claiming(100), "truncated"),
        (png_claiming(10_000), "too large"),
        (png_claiming(60_000), "too large"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_with_the_cause(tmp_path, data, cause):
    if data is not None:
        (tmp_path / "x.png").write_bytes(data)
    with pytest.raises(ValueError, match=rf"x\.png cannot be used: .*{cause}"):
        load(tmp_path / "x.png")


def halves(path):
    image = load(path)
    return image.getpixel((2, 2))[0], image.getpixel((image.width - 3, 2))[0]


@pytest.mark.parametrize(
    ("mode", "white"),
    [("F", 1), ("F", 1.2), ("F", 255), ("F", 65535), ("I", 255), ("I", 4095), ("I", 2**31 - 1)],
)
def test_deep_grey_keeps_its_shades(tmp_path, mode, white):
    image = Image.new(mode, (20, 20), white)
    image.paste(white * 0.4 if mode == "F" else int(white * 0.4), (0, 0, 10, 20))
    image.save(tmp_path / "deep.tif")
    assert halves(tmp_path / "deep.tif") == pytest.approx((102, 255), abs=2)


def test_unsigned_32_bit_grey(tmp_path):
    data = array("I", ([2**32 // 5] * 10 + [2**32 - 1] * 10) * 20).tobytes()
    Image.frombytes("I", (20, 20), data).save(tmp_path / "deep.tif")
    signed, unsigned = (struct.pack("<HHIH", 339, 3, 1, kind) for kind in (2, 1))
    path = tmp_path / "deep.tif"
    assert signed in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(signed, unsigned))
    assert halves(path) == pytest.approx((51, 255), abs=2)


def exif_of(*entries):
    table = b"".join(struct.pack("<HHI4s", *entry) for entry in entries)
    return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(entries)) + table + bytes(4)


UPSIDE_DOWN = 0x0112, 3, 1, b"\3"


@pytest.mark.parametrize("name", ["photo.jpg", "photo.png", "photo.webp"])
@pytest.mark.parametrize(
    ("exif", "shades"),
    [
        (b"Exif\0\0not a TIFF header", (0, 255)),
        (exif_of((0x0112, 2, 3, b"up")), (0, 255)),
        (exif_of(UPSIDE_DOWN, (0x011A, 2, 3, b"72")), (255, 0)),
        (exif_of(UPSIDE_DOWN, (0x8769, 4, 1, b"\xff\xff\xff\x7f")), (255, 0)),
    ],
    ids=["garbage", "orientation as text", "resolution as text", "pointer beyond the end"],
)
def test_faulty_exif_does_not_spoil_a_good_photo(tmp_path, name, exif, shades):
    photo = Image.new("RGB", (40, 40), "white")
    photo.paste("black", (0, 0, 20, 40))
    photo.save(tmp_path / name, exif=exif)
    assert halves(tmp_path / name) == pytest.approx(shades, abs=5)


def test_a_long_panorama_opens(tmp_path):
    Image.new("L", (30000, 2000), 100).save(tmp_path / "panorama.jpg")
    assert load(tmp_path / "panorama.jpg").size == (1000, 1000)


def test_a_large_picture_is_decoded_once_until_it_changes(tmp_path):
    path = tmp_path / "large.png"
    Image.new("L", (1300, 9), 100).save(path)
    load(path)
    copy = max(paths.cache_folder().glob("picture-*"), key=lambda each: each.stat().st_mtime)
    Image.new("L", (9, 9), 7).save(copy)
    assert halves(path) == (7, 7)
    copy.write_bytes(copy.read_bytes()[:50])
    assert halves(path) == (100, 100)
    for shade in range(8):
        Image.new("L", (1301 + shade, 9), shade).save(path)
        assert halves(path) == (shade, shade)
    assert len(list(paths.cache_folder().glob("picture-*"))) == 6
