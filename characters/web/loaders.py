"""Loads our templates without their indentation, which is a quarter of a long page."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_INDENT = re.compile(r"^ +", re.MULTILINE)


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        return _INDENT.sub("", super().get_contents(origin))
