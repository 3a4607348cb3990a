"""Suggests the key that someone meant."""

from collections.abc import Mapping

from rapidfuzz import fuzz, process

from rules.engine.names import fold

MOST_LISTED = 12


def did_you_mean(typed: str, choices: Mapping[str, str]) -> str:
    """`choices` gives each key's name. With none near, a short list is given whole."""
    keys = {fold(text): key for key, name in choices.items() for text in (name, key)}
    if near := process.extractOne(fold(typed[:80]), list(keys), scorer=fuzz.ratio, score_cutoff=70):
        return f"Did you mean “{keys[near[0]]}”?"
    return f"There are: {', '.join(choices)}." if 0 < len(choices) <= MOST_LISTED else ""
