"""The form field that takes a picture."""

from typing import Any

from django import forms

from characters.pictures.encoding import encode
from rules.engine.errors import Refused

MOST_MEGABYTES = 15


class PictureUpload(forms.FileField):
    """Cleans to a WebP's bytes. So the decoding is over before any transaction or lock begins."""

    default_error_messages = {
        "required": "Choose a picture first.",
        "empty": "That file is empty.",
    }

    def __init__(self, side: int, **options: Any) -> None:
        hints = {"accept": "image/jpeg,image/png,image/webp,image/gif"}
        options.setdefault("widget", forms.FileInput(hints | {"data-megabytes": MOST_MEGABYTES}))
        super().__init__(**options)
        self.side = side

    def clean(self, data: Any, initial: Any = None) -> bytes:
        upload = super().clean(data, initial)
        if upload is None:
            return b""
        if upload.size > MOST_MEGABYTES * 2**20:
            raise forms.ValidationError(f"That file is over {MOST_MEGABYTES} MB.")
        try:
            return encode(upload.read(), self.side)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
