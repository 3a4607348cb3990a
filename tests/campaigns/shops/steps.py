"""What the tests of shops and of the stash share."""

from tests.playing import act, fresh


def belongings(character):
    """Its gil, and how many it has of each item."""
    sheet = fresh(character).sheet
    return sheet.gil, {item.name: item.quantity for item in sheet.items.values()}


def take_back(client, character, reason):
    entry = character.entries.filter(reason__startswith=reason, reversal=None).first()
    return act(client, f"{character.get_absolute_url()}history/", "take_back", entry=entry.uuid)
