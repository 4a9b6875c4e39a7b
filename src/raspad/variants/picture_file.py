"""Reads and checks a PNG or JPEG file, by its content and within limits."""

import io
import struct
import warnings
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from raspad.model.errors import RaspadError, TooLargeError
from raspad.model.picture import Image, ImageKind
from raspad.textfile import within_limit
from raspad.variants.shapes import LARGEST_PICTURE

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

MOST_BYTES = 10_000_000
MOST_PIXELS = 25_000_000
JPEG_QUALITY = 90
_ODD_COLORS = ("CMYK", "I;16")  # a printer's inks, and a scanner's 16-bit greys
_LIMIT = f"the limit of {MOST_PIXELS // 1_000_000} million pixels, and {LARGEST_PICTURE:,} on a side"
_SIGNATURES: dict[ImageKind, bytes] = {"png": b"\x89PNG\r\n\x1a\n", "jpeg": b"\xff\xd8\xff"}


class Inspected(NamedTuple):
    """A picture's kind and size. The size is as it is shown: upright, if a camera noted that it lay on its side."""

    kind: ImageKind
    width: int
    height: int


def read_bytes(path: Path) -> bytes:
    """Read enough of the file for `inspect` to take or refuse it."""
    try:
        if path.exists() and not path.is_file():
            raise RaspadError(f"cannot read {path}: it is not a file")
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise RaspadError(f"cannot read {path}: {error.strerror}") from None


def inspect(raw: bytes, name: str) -> Inspected:
    """Return a picture's kind and size. Raise a RaspadError that says why, if it cannot be a variant's picture."""
    image = prepared(raw, name)
    return Inspected(image.kind, image.width, image.height)


@lru_cache(maxsize=2)
def prepared(raw: bytes, name: str) -> Image:
    """Return the picture as a game keeps it: the file itself, unless programs would show that differently."""
    with _refusing_damage(name):
        kind, pixels = _decoded(raw, name)
        if _must_be_saved_again(pixels):
            pixels = _plain(pixels)
            raw = within_limit(_encoded(pixels, kind), f"{name}, once upright and in plain colours,", MOST_BYTES)
    return Image(kind, pixels.width, pixels.height, b64encode(raw).decode())


@lru_cache(maxsize=8)
def check_stored(image: Image) -> None:
    """Check a game's picture again before it is shown, since the game file may have been changed by hand."""
    name = "the game's picture"
    try:
        raw = b64decode(image.base64, validate=True)
    except ValueError:
        raise RaspadError(f"{name} is damaged: it is not in base64") from None
    with _refusing_damage(name):
        kind, pixels = _decoded(raw, name)
    if (kind, pixels.size) != (image.kind, (image.width, image.height)):
        raise RaspadError(f"{name} is damaged: it is not of the kind and size that the game says")


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    from PIL.Image import DecompressionBombError  # only a variant with a picture needs Pillow

    try:
        # Pillow warns of sizes that we refuse anyway, and of faulty EXIF data.
        with warnings.catch_warnings(action="ignore"):
            yield
    except DecompressionBombError:
        raise TooLargeError(f"{name} is over {_LIMIT}") from None
    except RaspadError:
        raise
    except (OSError, SyntaxError, ValueError, struct.error):
        raise RaspadError(f"{name} is damaged or cut short; save or download it again") from None


def _decoded(raw: bytes, name: str) -> tuple[ImageKind, "Pixels"]:
    """Decode a picture. Its size is checked from the header, before any memory is taken for the pixels."""
    from PIL.Image import open as open_image

    kind = _kind(raw, name)
    pixels = open_image(io.BytesIO(within_limit(raw, name, MOST_BYTES)), formats=[kind])
    width, height = pixels.size
    if width * height > MOST_PIXELS or max(width, height) > LARGEST_PICTURE:
        raise TooLargeError(f"{name} is {width:,} by {height:,} pixels, which is over {_LIMIT}")
    pixels.load()
    if kind == "png":  # Pillow shows a PNG whose checksums are wrong; browsers do not
        open_image(io.BytesIO(raw), formats=[kind]).verify()
    return kind, pixels


def _kind(raw: bytes, name: str) -> ImageKind:
    for kind, signature in _SIGNATURES.items():
        if raw.startswith(signature):
            return kind
    raise RaspadError(f"{name} is not a PNG or JPEG picture; save it as one of those")


def _must_be_saved_again(pixels: "Pixels") -> bool:
    """Return whether a picture is rotated by EXIF, has a GPS position, has unusual colours or is animated.

    Browsers obey EXIF rotation and our PNGs do not; and where a photo was taken is private.
    """
    from PIL.ExifTags import Base

    notes = pixels.getexif()
    is_turned = notes.get(Base.Orientation, 1) != 1
    return is_turned or Base.GPSInfo in notes or pixels.mode in _ODD_COLORS or getattr(pixels, "is_animated", False)


def _plain(pixels: "Pixels") -> "Pixels":
    """Reduce a picture to one upright frame, in a screen's colours, with no EXIF data."""
    from PIL.ImageOps import exif_transpose

    upright = exif_transpose(pixels)
    if upright.mode == "CMYK":
        upright = upright.convert("RGB")
        upright.info.clear()
    elif upright.mode == "I;16":
        upright = upright.point(lambda grey: grey / 256).convert("L")
        upright.info.clear()
    upright.info = {key: upright.info[key] for key in ("icc_profile", "transparency") if key in upright.info}
    return upright


def _encoded(pixels: "Pixels", kind: ImageKind) -> bytes:
    file = io.BytesIO()
    pixels.save(file, kind, quality=JPEG_QUALITY, icc_profile=pixels.info.get("icc_profile"))
    return file.getvalue()
