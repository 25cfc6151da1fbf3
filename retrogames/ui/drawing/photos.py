"""A player's own picture file, whatever its kind, as an upright square."""

import hashlib
import io
import math
import warnings
from contextlib import suppress
from pathlib import Path
from typing import cast

from PIL import ExifTags, Image, UnidentifiedImageError

from retrogames.language import tr
from retrogames.storage import paths
from retrogames.storage.files import write_atomically
from retrogames.words import cause

_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF")
_SIDE = 1200
_MOST_PIXELS = 50_000_000  # to be decoded; a JPEG is decoded at a fraction of its size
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
        image = _upright_square(opened)
    square = Image.new("RGB", image.size, backdrop)
    square.paste(image, mask=image)
    if is_large:
        with suppress(OSError):
            _keep_copy(square, paths.cache_folder() / name)
    return square


def _upright_square(opened: Image.Image) -> Image.Image:
    shrink = math.ceil(math.sqrt(opened.width * opened.height / _MOST_PIXELS))
    wanted = max(1, min(_SIDE, min(opened.size) // 2 ** (shrink - 1).bit_length()))
    opened.draft("RGB", (wanted, wanted))
    if opened.width * opened.height > _MOST_PIXELS:
        raise Image.DecompressionBombError
    opened.load()
    side = min(opened.size)
    left, top = (opened.width - side) // 2, (opened.height - side) // 2
    area = left, top, left + side, top + side
    if opened.mode[0] in "IF":
        image = _eight_bits(opened, area)
    elif opened.mode in ("RGB", "RGBA", "L") and "transparency" not in opened.info:
        image = opened.reduce(max(1, side // (2 * _SIDE)), area)  # with no full-size copy
    else:
        image = opened.crop(area)
    image = image.convert("RGBA")
    image.thumbnail((_SIDE, _SIDE))
    with suppress(Exception):  # faulty EXIF is no reason to refuse a photo
        image = image.transpose(_TURNS[opened.getexif()[ExifTags.Base.Orientation]])
    return image


def _eight_bits(opened: Image.Image, area: tuple[int, int, int, int]) -> Image.Image:
    """Deep grey, which a plain conversion clips. The file does not say which value is white."""
    image = opened.crop(area)
    is_signed = _SIGNED in getattr(opened, "tag_v2", {}).get(ExifTags.Base.SampleFormat, ())
    if image.mode == "I" and not is_signed:  # Pillow takes the upper half for negative
        image = Image.frombytes("F", image.size, image.tobytes(), "raw", "F;32N")
    image = image.convert("F")
    extremes = cast("tuple[float, float]", image.getextrema())
    low, high = (value if math.isfinite(value) else 0 for value in extremes)
    usual = (white for white in (1, 255, 65535, 2**31, 2**32) if white / 16 < high <= white)
    black, white = min(0, low), next(usual, high or 1)
    return image.point(lambda value: (value - black) * (255 / (white - black or 1))).convert("L")


def _keep_copy(image: Image.Image, path: Path) -> None:
    """Decoding a large original takes seconds, and hundreds of megabytes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    older = sorted(path.parent.glob("picture-*.png"), key=lambda copy: -copy.stat().st_mtime)
    for copy in older[_COPIES_KEPT - 1 :]:
        copy.unlink()
    data = io.BytesIO()
    image.save(data, "PNG", compress_level=1)
    write_atomically(path, [data.getvalue()])
