"""Words rolls, requests and posts as BBCode or Markdown."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from uuid import UUID

from campaigns.forum.excerpt import for_discord
from campaigns.models import Post
from campaigns.requests.visibility import SeenAsk, SeenRequest
from campaigns.timeline.visibility import SeenPost
from characters.files.markup import bbcode_text, markdown_text
from characters.rolls.visibility import SeenRoll
from rules.addresses import address
from rules.engine.names import tidy
from rules.engine.wording import dotted, number


@dataclass(frozen=True)
class Dialect:
    name: str
    escape: Callable[[str], str]
    bold_pattern: str
    link_pattern: str
    line_break: str


BBCODE = Dialect("BBCode", bbcode_text, "[b]{}[/b]", "[url={url}]{label}[/url]", "\n")
MARKDOWN = Dialect("Markdown", markdown_text, "**{}**", "[{label}]({url})", "  \n")


@dataclass(frozen=True)
class Writer:
    dialect: Dialect
    site: str
    """What links start with. Without it there are none."""
    longest: int | None = None
    """Where each phrase is cut. It is cut before it is escaped, so no markup is left open."""

    def roll(self, roll: SeenRoll) -> str:
        result = dotted(
            self._bold("Void" if roll.voided else ""),
            self._bold(roll.headline),
            self._text(roll.working),
        )
        return self._lines(
            self._bold(f"{roll.name}: {roll.title}"),
            self._quoted(roll.reason),
            result,
            self._text(dotted(*roll.effects)),
            dotted(self._text(_marks(roll)), self._link("See the roll", "roll", roll.uuid)),
        )

    def rolls(self, rolls: Iterable[SeenRoll], heading: str = "") -> str:
        return "\n\n".join(filter(None, [self._bold(heading), *map(self.roll, rolls)]))

    def request(self, campaign_id: UUID, request: SeenRequest) -> str:
        kind = "Roll requested" if request.kind == "check" else request.kind.capitalize()
        names = (f"{ask.name} ({ask.role})" if ask.role else ask.name for ask in request.asks)
        return self._lines(
            self._bold(f"{kind}: {request.title}"),
            self._quoted(request.reason),
            self._text(f"For {', '.join(names)}"),
            dotted(
                self._bold("Cancelled" if request.cancelled else ""),
                self._text(dotted(request.difficulty, request.help)),
                self._link("See the request", "request", campaign_id, request.id),
            ),
        )

    def turn(
        self, campaign_id: UUID, heading: str, request: SeenRequest, asks: list[SeenAsk]
    ) -> str:
        return self._lines(
            self._bold(f"{heading}: {request.title}"),
            self._quoted(request.reason),
            dotted(
                self._text(", ".join(f"{ask.name} to roll {ask.skill_name}" for ask in asks)),
                self._link("See the request", "request", campaign_id, request.id),
            ),
        )

    def summary(self, campaign_id: UUID, request: SeenRequest) -> str:
        verdict = "Cancelled" if request.cancelled else request.summary or "No longer decided"
        return self._lines(
            self._bold(f"{request.title}: {verdict}"),
            self._text(dotted(*request.verdicts)),
            self._link("See the contest", "request", campaign_id, request.id),
        )

    def post(self, campaign_id: UUID, post: SeenPost) -> str:
        """For Discord alone. Its dice are listed too, since its text may be cut or deleted."""
        voice = {Post.Voice.NARRATION: "narrates", Post.Voice.SPEECH: "says"}
        return self._lines(
            dotted(
                f"{self._bold(post.name)} {voice.get(Post.Voice(post.voice), 'at the table')}",
                self._text(post.roll_title and f"in reply to {post.roll_title}"),
            ),
            "*This post was deleted.*" if post.deleted else for_discord(post, self.longest),
            dotted(
                self._text(dotted(*(f"{d.formula} → {number(d.value)}" for d in post.dice))),
                self._text(post.by and f"written by {post.by}"),
                "with a picture" if post.picture_url else "",
                "edited" if post.edited and not post.deleted else "",
                self._link("See the post", "post", campaign_id, post.id),
            ),
        )

    def reply(self, campaign_id: UUID, post: SeenPost) -> str:
        """Says that there is one, without its words."""
        return dotted(
            self._bold(f"{post.name} replied to {post.roll_title}"),
            self._link("See the reply", "post", campaign_id, post.id),
        )

    def call(self, campaign_id: UUID, words: str) -> str:
        return dotted(self._bold(words), self._link("Go to the table", "campaign", campaign_id))

    def fight(self, campaign_id: UUID, words: str) -> str:
        return dotted(self._bold(words), self._link("Go to the fight", "fight", campaign_id))

    def test(self, campaign_id: UUID, name: str) -> str:
        return self._lines(
            self._bold(name),
            "This is a test. Open rolls and requests will be posted here.",
            self._link("Go to the table", "campaign", campaign_id),
        )

    def _text(self, words: str) -> str:
        words = tidy(words)
        if self.longest and len(words) > self.longest:
            words = f"{words[: self.longest]}…"
        return self.dialect.escape(words)

    def _bold(self, words: str) -> str:
        return words and self.dialect.bold_pattern.format(self._text(words))

    def _quoted(self, words: str) -> str:
        return words and f"“{self._text(words)}”"

    def _link(self, label: str, view: str, *ids: UUID) -> str:
        url = self.site + address(view, *ids)
        return self.site and self.dialect.link_pattern.format(label=label, url=url)

    def _lines(self, *lines: str) -> str:
        return self.dialect.line_break.join(filter(None, lines))


def _marks(roll: SeenRoll) -> str:
    return dotted(
        f"Day {roll.day}",
        f"asked by {roll.asker}" if roll.asker else "",
        f"rolled for them by {roll.roller}" if roll.proxy else "",
        "typed die" if roll.typed else "",
        "re-judged" if roll.rejudged else "",
        "revealed" if any(each.what == "Revealed" for each in roll.amendments) else "",
    )


def copies(site: str, rolls: list[SeenRoll], heading: str = "") -> dict[str, str]:
    """The same rolls in each dialect, by its name."""
    return {each.name: Writer(each, site).rolls(rolls, heading) for each in (BBCODE, MARKDOWN)}
