"""The sample house rules: a new skill with a table of its own."""

from campaigns.house_rules.services import own_rulebook
from campaigns.models import Campaign
from characters.models.campaign import User
from rules.admin.draft import Draft
from rules.models import Skill, Task

SYSTEM = "ffrpg"
TASKS = {"A village fair’s sprint": 10, "The city derby": 40, "The Grand Cup, in the rain": 70}


def add_house_rules(gm: User, campaign: Campaign) -> None:
    book = own_rulebook(gm, campaign)
    draft = Draft(book.lock())
    racing = Skill(
        rulebook=book,
        name="Chocobo Racing",
        description="Getting the most out of a bird over a marked course, against rivals.",
        category="wilderness",
        attribute="SPD",
    )
    draft.add(racing)
    for name, number in TASKS.items():
        draft.add(Task(skill=racing, name=name, number=number))
    draft.save(gm, "A sample house rule")
    campaign.refresh_from_db(fields=["rulebook"])
