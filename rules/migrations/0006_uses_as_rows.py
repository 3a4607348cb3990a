"""Turns each use of a kind that is no longer Python into a check with rows that do the same."""

from django.db import migrations

DAMAGE = {
    "name": "Damage",
    "hint": "The full damage, before this check.",
    "remembered": False,
}
NAME = {"name": "What are you making?", "kind": "text"}
PRICE = {"name": "Shop price", "hint": "In gil."}
FREE = {"when": "failure", "what": "words", "text": "Costs nothing"}
MADE = {"what": "item", "thing": "{name}", "text": "{name} is ready"}
TIERS = {
    "plain": {"margin_below": "Minor margin"},
    "minor": {"margin_from": "Minor margin", "margin_below": "Moderate margin"},
    "moderate": {"margin_from": "Moderate margin", "margin_below": "Major margin"},
    "major": {"margin_from": "Major margin"},
}
KINDS = (
    *("halve_damage", "cancel_damage", "first_aid", "revive", "poison", "scan", "make_item"),
    *("alchemy", "perform", "compete", "forge"),
)
COLUMNS = {
    "first_aid": {"target": "hurt"},
    "revive": {"target": "fallen"},
    "perform": {"takes_difficulty": False},
    "forge": {
        "difficulty": "Item level + Forge target",
        "days": "Forge days per level × Item level",
    },
}


def columns(kind):
    return {"kind": "check", "counts_as": kind, **COLUMNS.get(kind, {})} if kind in KINDS else {}


def inputs(kind, product, system):
    if kind in ("halve_damage", "cancel_damage"):
        return {"damage": DAMAGE}
    artifact = "Level 10 is an artifact, which cannot be forged."
    return {
        "scan": {
            "subject": {"name": "Whom are you sizing up?", "kind": "text", "remembered": False}
        },
        "make_item": {"name": NAME, "level": {"name": "Tech level", "highest": 99}},
        "alchemy": {"name": NAME, "price": PRICE},
        "forge": {
            "name": NAME,
            "level": {"name": "Item level", "highest": 9, "hint": artifact},
            "price": PRICE,
        },
    }.get(kind, {})


def brews():
    rows = {}
    for tier, margins in TIERS.items():
        share = "" if tier == "plain" else f" × {tier.title()} price percent / 100"
        rows[f"{tier}-cost"] = {**margins, "verb": "pay", "amount": f"Shop price{share}"}
        rows[f"{tier}-item"] = {**margins, **MADE}
        if share:
            rows[f"{tier}-item"] |= {
                "note": f"{tier.title()} benefit, which the GM words",
                "text": f"{{name}} is ready, with a {tier} benefit",
                "owed": f"Name the {tier} benefit of {{name}}",
            }
    return rows | {"free": FREE}


def rewards(kind, product, system):
    # No use that FFRPG ships lessens damage, so it has no such number.
    lessened = "Damage / 2" if system == "ffrpg" else "Damage × Lessened damage percent / 100"
    hurt = {"verb": "lose", "what": "hp"}
    full = {"when": "failure", **hurt, "amount": "Damage"}
    heals = {"what": "hp", "on_target": True}
    multiples = (f"(Level + SPR) × {tier} show multiple" for tier in ("Minor", "Moderate", "Major"))
    pay = ("Level + SPR", *multiples)
    shows = {tier: {**TIERS[tier], "amount": gil} for tier, gil in zip(TIERS, pay, strict=True)}
    fact = "one new fact about {subject}"
    return {
        "halve_damage": {"lessened": {**hurt, "amount": lessened}, "full": full},
        "cancel_damage": {"lessened": {**hurt, "amount": "0"}, "full": full},
        "first_aid": {"heals": {**heals, "amount": "First aid HP + MAG / First aid MAG step"}},
        "revive": {
            "heals": {**heals, "amount": "Revive HP", "text": "{target} returns with {amount} HP"}
        },
        "scan": {"fact": {"what": "words", "text": f"Learns {fact}", "owed": f"Tell {fact}"}},
        "make_item": {
            "cost": {"verb": "pay", "amount": "Tech level × Tech level × Tech price"},
            "item": {
                **MADE,
                "note": f"Level {{level}} {product or 'Tech'}, one use",
            },
            "free": FREE,
        },
        "alchemy": brews(),
        "perform": shows,
        "compete": shows,
        "forge": {
            "cost": {"verb": "pay", "amount": "Shop price × Forge share / Forge shares"},
            "item": {
                "what": "gear",
                "thing": "{name}",
                "note": f"Level {{level}} {product.lower()}".strip(),
            },
        },
    }.get(kind, {})


def whole(model, rows):
    """With every column, as a release would have written them."""
    fields = (f for f in model._meta.fields if f.editable and not f.is_relation)
    blank = {field.name: field.get_default() for field in fields}
    return {
        key: blank | row | {"position": number * 10}
        for number, (key, row) in enumerate(rows.items(), 1)
    }


def convert(apps, schema_editor):
    """What was last shipped is converted too, so that a release still tells edits from its own."""
    tables = {apps.get_model("rules", "Input"): inputs, apps.get_model("rules", "Reward"): rewards}
    for use in apps.get_model("rules", "Use").objects.all():
        was, system = use.last_shipped, use.skill.rulebook.system
        for model, rows in tables.items():
            ours = whole(model, rows(use.kind, use.product, system))
            shipped = whole(model, rows(was.get("kind"), was.get("product", ""), system))
            for key in ours | shipped:
                values = ours.get(key) or shipped[key] | {"retired": True}
                model.objects.create(use=use, key=key, last_shipped=shipped.get(key, {}), **values)
        use.last_shipped = was | columns(was.get("kind"))
        use.last_shipped.pop("product", None)
        for name, value in columns(use.kind).items():
            setattr(use, name, value)
        use.save()
    for kind in KINDS:
        apps.get_model("rules", "HistoricalUse").objects.filter(kind=kind).update(**columns(kind))


class Migration(migrations.Migration):
    dependencies = [("rules", "0005_rewards")]

    operations = [migrations.RunPython(convert)]
