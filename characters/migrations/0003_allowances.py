"""Stores a GM's allowances by the limit that is broken, in place of the sentence that said so."""

import re

from django.db import migrations, models

POOLS = {
    "Stat points": "attributes",
    "Attribute points": "attributes",
    "Skill points": "general",
    "Tagged skills": "tagged",
    "Secondary skills": "secondary",
    "Lore tags": "lore",
}
FIXED = {"Choose a job": "job", "Choose a race": "race", "At least one weapon": "weapon"}
NAMED = {
    " is both Tagged and Secondary, but can only be one.": "both",
    " is a Lore skill, so it cannot be Secondary.": "secondary",
}
POOL = re.compile(r"([\w ]+): (\d+) used, but only (-?\d+) allowed\..*")
PASSED = re.compile(r"The .* maximum is passed by (\d+) in .*, but later levels allow only (\d+)\.")
RACIAL = re.compile(r"([A-Z]{3}) is (\d+), but the .* maximum at level 1 is (\d+)\.")
BOUND = re.compile(r"(.*) is (?:SL )?(\d+), but .*?(\d+)(?: for free)?\.")


def _read(sentence, refs):
    """The key and the excess of a sentence. `refs` gives the sheet's references by name."""
    for start, key in FIXED.items():
        if sentence.startswith(start):
            return key, 1
    for end, key in NAMED.items():
        if sentence.endswith(end):
            return f"{key}/{refs.get(sentence.removesuffix(end))}", 1
    if (found := POOL.fullmatch(sentence)) and found[1] in POOLS:
        return f"pool/{POOLS[found[1]]}", int(found[2]) - int(found[3])
    if found := PASSED.fullmatch(sentence):
        return "maximums", int(found[1]) - int(found[2])
    if found := RACIAL.fullmatch(sentence):
        return f"racial/{found[1]}", int(found[2]) - int(found[3])
    if found := BOUND.fullmatch(sentence):
        name, value, limit = found[1], int(found[2]), int(found[3])
        if "runs from 1" in sentence and value < 1:
            limit = 1
        return f"{'high' if value > limit else 'low'}/{refs.get(name, name)}", abs(value - limit)
    return "", 0


def _allowances(sentences, refs):
    allowed = {}
    for key, excess in (_read(sentence, refs) for sentence in sentences):
        if key:
            allowed[key] = max(excess, allowed.get(key, 0))
    # Level 1 had a sentence for each attribute above its racial maximum, and they are one limit.
    if racial := sum(allowed.pop(key) for key in list(allowed) if key.startswith("racial/")):
        allowed["maximums"] = max(racial, allowed.get("maximums", 0))
    return allowed


def key_the_allowances(apps, schema_editor):
    alias = schema_editor.connection.alias
    characters = apps.get_model("characters", "Character").objects.using(alias)
    skills = apps.get_model("rules", "Skill").objects.using(alias)
    for character in characters.select_related("campaign"):
        own = skills.filter(rulebook_id=character.campaign.rulebook_id)
        names, refs = dict(own.values_list("key", "name")), {}
        for part in ("skills", "taught", "tagged", "secondary"):
            for ref in character.data.get(part, ()):
                key, _, specialisation = ref.partition(":")
                name = names.get(key, key)
                refs[f"{name} ({specialisation})" if specialisation else name] = ref
        character.allowances = _allowances(character.allowances, refs)
        character.save(update_fields=["allowances"])


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_initial"),
        ("characters", "0002_submissions"),
        ("rules", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="character", name="allowed_problems", field=models.JSONField(default=dict)
        ),
        migrations.RenameField("character", "allowed_problems", "allowances"),
        migrations.RunPython(key_the_allowances),
    ]
