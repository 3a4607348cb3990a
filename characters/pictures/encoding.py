"""Turns an uploaded file into a small, upright WebP that holds nothing but its pixels."""

import struct
from contextlib import suppress
from io import BytesIO
from threading import Lock

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from rules.engine.errors import Refused

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MOST_MEGAPIXELS = 25
MOST_JPEG_MEGAPIXELS = 52
"""Enough for a phone's camera. A JPEG is shrunk while it is decoded, so it needs less memory."""
LONGEST_SIDE = 20_000
HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")
DAMAGE = (OSError, SyntaxError, ValueError, EOFError, struct.error)
"""What Pillow's readers raise."""

# A large picture takes hundreds of megabytes to decode.
_one_at_a_time = Lock()


def encode(data: bytes, side: int) -> bytes:
    """No longer or wider than `side`. Of an animation or a set of pictures it keeps the first."""
    try:
        with _one_at_a_time:
            picture = _decode(data, side)
    except Image.DecompressionBombError:
        raise Refused("That picture has far too many pixels. Save a smaller copy.") from None
    except UnidentifiedImageError:
        if data[4:12] in HEIC_BRANDS:
            raise Refused("That is a HEIC photo. Export it as a JPEG, and upload that.") from None
        raise Refused("That file is not a JPEG, PNG, WebP or GIF picture.") from None
    except DAMAGE:
        raise Refused("That picture is damaged or cut short. Save it again.") from None
    webp = BytesIO()
    picture.save(webp, "WEBP", quality=82)
    return webp.getvalue()


def _decode(data: bytes, side: int) -> Image.Image:
    with Image.open(BytesIO(data), formats=FORMATS) as source:
        _check_size(source)
        source.draft(None, (side * 2, side * 2))
        source.load()
        small = _resizable(source)
        small.thumbnail((side, side), Image.Resampling.LANCZOS)
        picture = _in_srgb(small, source.info.get("icc_profile"))
        picture.info.clear()
        # A viewer shows a picture as it is stored if its Exif cannot be read.
        with suppress(*DAMAGE):
            turned = ExifTags.Base.Orientation
            picture.getexif()[turned] = source.getexif().get(turned, 1)
        return ImageOps.exif_transpose(picture)


def _check_size(source: Image.Image) -> None:
    most = MOST_JPEG_MEGAPIXELS if source.format in ("JPEG", "MPO") else MOST_MEGAPIXELS
    width, height = source.size
    if width * height > most * 10**6 or max(width, height) > LONGEST_SIDE:
        raise Refused(
            f"That picture is {width:,} × {height:,} pixels. The most is {most} megapixels, "
            f"and {LONGEST_SIDE:,} on a side. Save a smaller copy."
        )


def _resizable(source: Image.Image) -> Image.Image:
    """As L, LA, RGB, RGBA or CMYK, which is still the colour space of its profile."""
    clear = source.has_transparency_data
    if source.mode == "I;16":
        # `convert` would clip all but the darkest greys to white.
        grey = source.point(lambda level: level / 257).convert("L")
        if clear:
            grey.putalpha(source.convert("LA").getchannel("A"))
        return grey
    if source.mode == "CMYK":
        return source
    mode = ("L" if source.mode in ("1", "L", "LA") else "RGB") + ("A" if clear else "")
    return source if source.mode == mode else source.convert(mode)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """A browser takes a picture that has no profile for sRGB."""
    colours = image.convert(image.mode.removesuffix("A"))
    picture = colours.convert("RGB")
    if profile:
        # A viewer ignores a profile that is broken, or is for another colour space.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            transform = ImageCms.buildTransform(BytesIO(profile), srgb, colours.mode, "RGB")
            picture = transform.point(colours)
    if image.mode.endswith("A"):
        picture.putalpha(image.getchannel("A"))
    return picture
