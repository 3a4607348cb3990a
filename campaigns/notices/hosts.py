"""Recognises the addresses of the browsers' own push services, and nothing else."""

import re

HOSTS = (
    "fcm.googleapis.com",
    "android.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
)
SUFFIXES = (".notify.windows.com", ".push.apple.com")

# The host ends at the first slash and can hold no "@" or backslash, so every parser agrees on it.
_ENDPOINT = re.compile(r"https://([a-z0-9-]+(?:\.[a-z0-9-]+)+)(?::443)?/[!-~]*")
LONGEST_ENDPOINT = 2000


def is_push_endpoint(address: str) -> bool:
    found = len(address) <= LONGEST_ENDPOINT and _ENDPOINT.fullmatch(address)
    return bool(found and (found[1] in HOSTS or found[1].endswith(SUFFIXES)))
