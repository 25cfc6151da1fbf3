"""A player's own picture file, whatever its kind, as an upright square."""

import hashlib
import io
import math
import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import cast

from PIL import ExifTags, Image, UnidentifiedImageError
from PIL.ImageFile import ImageFile

from retrogames.language import tr
from retrogames.storage import paths
from retrogames.storage.files import write_atomically
from retrogames.words import cause

_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF")
_SIDE = 1200
_MOST_PIXELS = 50_000_000  # to be decoded; a JPEG is decoded at a fraction of its size
_BAND = 32  # rows of the result
_COPIES_KEPT = 6
_SIGNED = 2  # as a TIFF's SampleFormat
_TURNS = {  # by EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

Image.MAX_IMAGE_PIXELS = 110_000_000  # Pillow refuses twice this, and phones take 200 megapixels


class Picture:
    """Unlike an Image it can be hashed, so sprites can be kept by the picture they show."""

    def __init__(self, path: Path, backdrop: str) -> None:
        """Raises ValueError, naming the file and the cause. `backdrop` shows through gaps."""
        try:
            self.image = _load(path, backdrop)
        except UnidentifiedImageError:
            reason = tr("it is not a JPEG, PNG, GIF, BMP, WebP or TIFF picture")
        except (Image.DecompressionBombError, MemoryError):
            reason = tr("it is too large")
        except Exception as error:  # Pillow's decoders raise many kinds for a damaged file
            reason = cause(error)
        else:
            return
        raise ValueError(
            tr("{file} cannot be used: {reason}.").format(file=path.name, reason=reason)
        )


def _load(path: Path, backdrop: str) -> Image.Image:
    if not path.is_file():
        raise OSError(tr("there is no such file in {folder}").format(folder=path.parent))
    status = path.stat()
    identity = ascii((path.absolute(), status.st_size, status.st_mtime_ns, backdrop))
    name = f"picture-{hashlib.sha256(identity.encode()).hexdigest()[:16]}.png"
    with suppress(Exception), Image.open(paths.cache_folder() / name) as copy:
        return copy.convert("RGB")
    with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as opened:
        is_large = max(opened.size) > _SIDE
        square = _upright_square(opened, path, backdrop)
    if is_large:
        with suppress(OSError):
            _keep_copy(square, paths.cache_folder() / name)
    return square


def _upright_square(opened: ImageFile, path: Path, backdrop: str) -> Image.Image:
    """Band by band, since each conversion of a whole photo would take hundreds of megabytes."""
    shrink = math.ceil(math.sqrt(opened.width * opened.height / _MOST_PIXELS))
    wanted = max(1, min(_SIDE, min(opened.size) // 2 ** (shrink - 1).bit_length()))
    opened.draft("RGB", (wanted, wanted))
    if opened.width * opened.height > _MOST_PIXELS:
        raise Image.DecompressionBombError
    side = min(opened.size)
    step = max(1, side // _SIDE)
    left, top = (opened.width - side) // 2, (opened.height - side) // 2 // step * step
    square = Image.new("RGB", (side // step, side // step))
    for number, band in enumerate(_bands(opened, path, _BAND * step)):
        piece = band.crop((left, 0, left + side, band.height)).convert("RGBA")
        flat = Image.new("RGB", piece.size, backdrop)
        flat.paste(piece, mask=piece)
        square.paste(flat.reduce(step), (0, number * _BAND - top // step))
    square.thumbnail((_SIDE, _SIDE))
    with suppress(Exception):  # faulty EXIF is no reason to refuse a photo
        # Not a PNG's own getexif, which would decode the whole picture.
        square = square.transpose(_TURNS[Image.Image.getexif(opened)[ExifTags.Base.Orientation]])
    return square


def _bands(opened: ImageFile, path: Path, rows: int) -> Iterator[Image.Image]:
    """From the top, in a mode that converts to RGBA."""
    width, height = opened.size
    is_plain = opened.format == "PNG" and not opened.info.get("interlace")
    if is_plain and opened.mode != "1" and [tile[3] for tile in opened.tile] == [opened.mode]:
        return _png_bands(opened, path, rows)
    opened.load()
    boxes = [(0, top, width, min(height, top + rows)) for top in range(0, height, rows)]
    return _eight_bits(opened, boxes) if opened.mode[0] in "IF" else map(opened.crop, boxes)


def _png_bands(opened: ImageFile, path: Path, rows: int) -> Iterator[Image.Image]:
    """Pillow decodes only whole pictures. So each band becomes one, under the row before it."""
    length = opened.width * len(opened.getbands()) + 1  # a row begins with the kind of its filter
    chunks, inflater, above = _png_data(opened, path), zlib.decompressobj(), bytes(length - 1)
    for top in range(0, opened.height, rows):
        size, data = (opened.width, 1 + min(rows, opened.height - top)), bytearray(b"\0" + above)
        while missing := size[1] * length - len(data):
            packed = inflater.unconsumed_tail or next(chunks, b"")
            more = inflater.decompress(packed, missing)
            if not (packed or more):
                raise OSError("image file is truncated")  # as Pillow says of the other kinds
            data += more
        band = Image.frombytes(opened.mode, size, zlib.compress(data, 0), "zip", opened.mode)
        above = band.crop((0, size[1] - 1, *size)).tobytes()
        if opened.palette:
            band.putpalette(opened.palette)
        band.info = opened.info  # for a colour that is transparent
        yield band.crop((0, 1, *size))
    for _ in chunks:  # the EXIF may come last
        pass


def _png_data(opened: ImageFile, path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        file.seek(8)
        while len(head := file.read(8)) == 8 and head[4:] != b"IEND":
            length, kind = struct.unpack(">I4s", head)
            end = file.tell() + length
            if kind == b"eXIf":
                opened.info["exif"] = file.read(min(length, 2**20))
            while kind == b"IDAT" and (data := file.read(min(end - file.tell(), 2**16))):
                yield data
            file.seek(end + 4)  # past its checksum


def _eight_bits(opened: ImageFile, boxes: list[tuple[int, int, int, int]]) -> Iterator[Image.Image]:
    """Deep grey, which a plain conversion clips. The file does not say which value is white."""
    is_signed = _SIGNED in getattr(opened, "tag_v2", {}).get(ExifTags.Base.SampleFormat, ())

    def bands() -> Iterator[Image.Image]:
        for band in map(opened.crop, boxes):
            if band.mode == "I" and not is_signed:  # Pillow takes the upper half for negative
                band = Image.frombytes("F", band.size, band.tobytes(), "raw", "F;32N")
            yield band.convert("F")

    extremes = (cast("tuple[float, float]", band.getextrema()) for band in bands())
    values = [value if math.isfinite(value) else 0 for pair in extremes for value in pair]
    black, high = min(0, *values), max(values)
    usual = (white for white in (1, 255, 65535, 2**31, 2**32) if white / 16 < high <= white)
    scale = 255 / (next(usual, high or 1) - black or 1)
    return (band.point(lambda value: (value - black) * scale).convert("L") for band in bands())


def _keep_copy(image: Image.Image, path: Path) -> None:
    """Decoding a large original takes seconds, and hundreds of megabytes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    older = sorted(path.parent.glob("picture-*.png"), key=lambda copy: -copy.stat().st_mtime)
    for copy in older[_COPIES_KEPT - 1 :]:
        copy.unlink()
    data = io.BytesIO()
    image.save(data, "PNG", compress_level=1)
    write_atomically(path, [data.getvalue()])
