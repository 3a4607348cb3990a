"""What players are told of a foe in place of its HP."""

from rules.engine.sheet import Sheet


def word_for(sheet: Sheet) -> str:
    """Empty for someone with no HP. Near death is where a gauge turns red."""
    if not sheet.max_hp:
        return ""
    if sheet.fallen:
        return "fallen"
    if sheet.hp * 4 <= sheet.max_hp:
        return "near death"
    return "wounded" if sheet.hp < sheet.max_hp else "unhurt"
