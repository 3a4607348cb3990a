"""Makes picture files for tests to upload."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(colour, size=(40, 30), kind="PNG"):
    return saved(Image.new("RGB", size, colour), kind)


def upload(data, name="picture.png"):
    return SimpleUploadedFile(name, data)


def opened(data):
    return Image.open(BytesIO(data))
