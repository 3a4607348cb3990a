"""What each page shows of an edition, be it a shipped book or a campaign's."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any

from django.http import Http404, HttpRequest

from rules.engine.names import alphabetical, name_of, tidy
from rules.engine.settings import Settings
from rules.reference import skills
from rules.reference.alterations import abilities_in, statuses_in
from rules.reference.catalogue import LISTS, Listing, listings
from rules.reference.charts import chart, ladder_chart
from rules.reference.edition import Edition, current
from rules.reference.levels import level_lines, price_text
from rules.reference.monsters import monster_lines
from rules.reference.rulings import SETTING_LABELS, SOURCES, sections, setting_text
from rules.reference.search import LONGEST_QUERY, Entry, book_entries, rank, ruling_entries, search

Context = dict[str, Any]


def searched(request: HttpRequest, groups: Mapping[str, Iterable[Entry]]) -> Context:
    """Nothing, unless the request holds a query."""
    query = tidy(request.GET.get("q", ""))
    if len(query) > LONGEST_QUERY:
        return {"query": query, "refusal": f"A search has at most {LONGEST_QUERY} characters."}
    if not query:
        return {}
    found = ((name, search(entries, query)) for name, entries in groups.items())
    results = [(name, hits) for name, hits in found if hits]
    return {"query": query, "results": sorted(results, key=lambda group: rank(group[1][0], query))}


def book_page(request: HttpRequest, edition: Edition) -> Context:
    book = edition.book
    groups = {
        book.name: book_entries(edition),
        "Rulings": ruling_entries([edition]),
    }
    if found := searched(request, groups):
        return {"edition": edition, **found}
    by_category: dict[str, list[Any]] = {key: [] for key in (*book.categories, "")}
    for skill in edition.skills:
        by_category[skill.category].append((skill, edition.skill_url(skill.key)))
    return {
        "edition": edition,
        "chart": ladder_chart(edition),
        "categories": [(name_of(book.categories, k), v) for k, v in by_category.items() if v],
        "costs": list(zip(book.costs, accumulate(book.costs), strict=True)),
        "supports": [
            (support, skills.support_facts(edition, support))
            for support in current(book.supports.values())
        ],
        "levels": level_lines(book),
        "monsters": monster_lines(book),
        "traits": [(trait, price_text(trait)) for trait in current(book.traits.values())],
        "statuses": statuses_in(book),
        "abilities": abilities_in(book),
        "jobs": [(j, name_of(book.categories, j.affinity)) for j in current(book.jobs.values())],
        "rests": [
            (r, name_of(book.skills, r.skill), edition.system.modifier_text(r.modifier))
            for r in current(book.rests.values())
        ],
        "caps": [(j, j.cap_bonuses.values()) for j in current(book.jobs.values())]
        if any(any(job.cap_bonuses.values()) for job in book.jobs.values())
        else [],
        "races": [
            (race, [race.maximums[name] for name in edition.system.attributes])
            for race in current(book.races.values())
        ],
    }


def skill_page(edition: Edition, key: str) -> Context:
    skill = edition.book.skills.get(key)
    if skill is None:
        raise Http404
    tasks = current(skill.tasks)
    return {
        "edition": edition,
        "skill": skill,
        "summary": skills.summary(edition, skill),
        "facts": skills.facts(edition, skill),
        "uses": [(use, skills.use_facts(edition, skill, use)) for use in current(skill.uses)],
        "choice_tables": skills.choice_tables(edition, skill),
        "table": chart(edition, tasks, key) if tasks else None,
        "chart": None if tasks or skill.checkless else ladder_chart(edition, key),
        "helpers": list(skills.helped_by(edition, skill)),
    }


def catalogue_page(request: HttpRequest, edition: Edition) -> Context:
    found = listings(edition)
    places = {each.place for each in found}
    lists = {key: label for key, label in LISTS.items() if key in places}
    chosen = request.GET.get("list", "")
    chosen = chosen if chosen in lists else next(iter(lists), "")
    groups: dict[str, list[Listing]] = defaultdict(list)
    for each in found:
        if each.place == chosen:
            groups[each.group].append(each)
    ordered = [(name, groups[name]) for name in sorted(groups, key=alphabetical)]
    return {"edition": edition, "lists": list(lists.items()), "chosen": chosen, "groups": ordered}


def rulings_page(editions: Sequence[Edition]) -> Context:
    settings = editions[0].settings

    def values(names: Iterable[str]) -> list[tuple[str, str, str]]:
        return [
            (SETTING_LABELS[name], setting_text(settings, name), setting_text(Settings(), name))
            for name in names
        ]

    return {
        "sources": SOURCES,
        "sections": [
            (section, [(key, one, values(one.settings)) for key, one in section.rulings.items()])
            for section in sections([each.book for each in editions], settings)
        ],
    }
