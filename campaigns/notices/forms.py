"""The forms of the notices' page."""

from django import forms


class Subscription(forms.Form):
    """What the browser's push manager gave our script."""

    endpoint = forms.CharField()
    # In URL-safe base64: a point of 65 bytes, and a secret of 16.
    p256dh = forms.RegexField(r"^[A-Za-z0-9_-]{87}=?\Z")
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}(==)?\Z")
