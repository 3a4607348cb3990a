"""Pictures as cameras and editors save them, and files that are no such thing."""

import struct
import zlib

import pytest
from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageCms, ImageFile, PngImagePlugin

from characters.pictures.fields import PictureUpload
from tests.pictures import opened, plain, saved, upload

RED, BLUE = (255, 0, 0), (0, 0, 255)
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def taken(data):
    return PictureUpload(side=512).clean(upload(data))


def colour(data, at=(5, 5)):
    return pytest.approx(opened(taken(data)).convert("RGBA").getpixel(at), abs=8)


def filled(mode, value, size=(40, 30)):
    return Image.new(mode, size, value)


def png_claiming(width, height):
    data = plain("red")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def jpeg_claiming(width, height):
    size = struct.Struct(">HH")
    return plain("red", kind="JPEG").replace(size.pack(30, 40), size.pack(height, width), 1)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_each_format_becomes_a_small_webp_whatever_its_name(kind):
    data = plain("red", (2400, 1200), kind)
    picture = opened(taken(data))
    assert (picture.format, picture.size) == ("WEBP", (512, 256))
    assert colour(data) == (*RED, 255)


@pytest.mark.parametrize(("size", "kept"), [((1, 1), (1, 1)), ((9000, 2), (512, 1))])
def test_a_picture_is_neither_enlarged_nor_thinned_to_nothing(size, kept):
    assert opened(taken(plain("red", size))).size == kept


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("orientation", "corner"),
    # Where Exif says that the first stored pixel is shown.
    [
        (1, (5, 5)),
        (2, (75, 5)),
        (3, (75, 35)),
        (4, (5, 35)),
        (5, (5, 5)),
        (6, (35, 5)),
        (7, (35, 75)),
        (8, (5, 75)),
    ],
)
def test_a_photo_is_turned_the_right_way_up(kind, orientation, corner):
    photo, exif = filled("RGB", BLUE, (80, 40)), Image.Exif()
    photo.paste(RED, (0, 0, 16, 16))
    exif[ExifTags.Base.Orientation] = orientation
    data = saved(photo, kind, exif=exif, quality=95)
    assert opened(taken(data)).size == ((80, 40) if orientation < 5 else (40, 80))
    assert colour(data, corner) == (*RED, 255)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_no_metadata_survives(kind):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.Base.Artist] = "Mara"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "Mara"}
    text.add_text("Author", "Mara")
    extras = {"exif": exif, "xmp": b"Mara", "comment": b"Mara", "icc_profile": SRGB}
    data = saved(filled("RGB", RED), kind, pnginfo=text, **extras) + b"Mara"
    webp = taken(data)
    assert b"Mara" not in webp
    # The simple form of WebP, which is one chunk of pixels.
    assert webp[12:16] == b"VP8 "


def palette_with_a_hole(kind):
    image = filled("P", 0)
    image.putpalette([*RED, *BLUE])
    return saved(image, kind, transparency=0)


@pytest.mark.parametrize(
    ("data", "alpha"),
    [
        (saved(filled("RGBA", (*RED, 128))), 128),
        (saved(filled("RGBA", (*RED, 128)), "WEBP", icc_profile=SRGB), 128),
        (saved(filled("LA", (90, 128))), 128),
        (saved(filled("RGB", RED), transparency=RED), 0),
        (saved(filled("I;16", 0), transparency=0), 0),
        (palette_with_a_hole("PNG"), 0),
        (palette_with_a_hole("GIF"), 0),
    ],
    ids=range(7),
)
def test_transparency_is_kept(data, alpha):
    assert opened(taken(data)).getpixel((5, 5))[3] == alpha


def red_then_blue(kind):
    return saved(filled("RGB", RED), kind, save_all=True, append_images=[filled("RGB", BLUE)])


SWAPPED = SRGB.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
"""A profile in which the first channel is blue, and the third red."""
LOOKS = {
    "CMYK": (saved(filled("CMYK", (0, 255, 255, 0)), "JPEG"), RED),
    "16-bit grey": (saved(filled("I;16", 0x8080)), (128, 128, 128)),
    "grey": (saved(filled("L", 128), "JPEG"), (128, 128, 128)),
    "one bit": (saved(filled("1", 1)), (255, 255, 255)),
    "progressive": (saved(filled("RGB", RED), "JPEG", progressive=True), RED),
    "a profile": (saved(filled("RGB", RED), "JPEG", icc_profile=SWAPPED), BLUE),
    "a broken profile": (saved(filled("RGB", RED), icc_profile=b"nonsense"), RED),
    "the wrong profile": (saved(filled("CMYK", (0, 255, 255, 0)), "JPEG", icc_profile=SRGB), RED),
    "broken Exif": (saved(filled("RGB", RED), exif=b"Exif\0\0nonsense"), RED),
    **{f"several in a {k}": (red_then_blue(k), RED) for k in ("GIF", "PNG", "WEBP", "MPO")},
}


@pytest.mark.parametrize("case", LOOKS)
def test_it_is_one_still_picture_in_the_colours_that_a_viewer_shows(case):
    data, looks = LOOKS[case]
    assert colour(data) == (*looks, 255)
    assert opened(taken(data)).n_frames == 1


NOISE = Image.effect_noise((200, 200), 60)
REFUSED = {
    "empty": (b"", "empty"),
    "HEIC": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
    "SVG": (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a JPEG"),
    **{kind: (plain("red", kind=kind), "not a JPEG") for kind in ("BMP", "TIFF", "ICO", "EPS")},
    **{
        f"half a {k}": (saved(NOISE, k)[:9000], "cut short") for k in ("JPEG", "PNG", "WEBP", "GIF")
    },
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(case):
    data, cause = REFUSED[case]
    with pytest.raises(ValidationError, match=cause):
        taken(data)


def test_the_limit_is_15_mb():
    full = plain("red").ljust(15 * 2**20, b"\0")
    assert colour(full) == (*RED, 255)
    with pytest.raises(ValidationError, match="15 MB"):
        taken(full + b"\0")


@pytest.mark.parametrize(
    "data",
    [
        png_claiming(5001, 5000),
        png_claiming(1, 1_000_000),
        png_claiming(100_000, 100_000),
        jpeg_claiming(8000, 7000),
    ],
    ids=range(4),
)
def test_too_many_pixels_are_refused_without_decoding_any(data, monkeypatch):
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda image: pytest.fail("Decoded"))
    with pytest.raises(ValidationError, match="pixels"):
        taken(data)


def test_a_50_megapixel_photo_is_taken():
    assert opened(taken(saved(filled("L", 9, (8160, 6120)), "JPEG"))).size == (512, 384)
