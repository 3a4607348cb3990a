"""Small forms that each do one thing, several to a page, all posted to that page."""

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, TypeVar, cast

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django_htmx.middleware import HtmxDetails

from characters.ledger.warnings import Misfits
from characters.web.access import Seat
from characters.web.fields import Words
from characters.web.fragments import partials
from characters.web.submissions import once
from rules.engine.errors import Refused

S = TypeVar("S", bound=Seat)


class Onward(HttpResponseRedirect):
    """Sends the user to another page, with something to tell them there."""

    def __init__(self, url: str, says: str) -> None:
        super().__init__(url)
        self.says = says


class PageForm(forms.Form):
    initial: dict[str, Any]

    def offer(self, name: str, choices: Any) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = choices

    def repost(self, **values: Any) -> None:
        """Changes what a bound form will show."""
        data = cast(QueryDict, self.data).copy()
        for name, value in values.items():
            data[name] = value
        self.data = data

    def refuse(self, refusal: Refused) -> None:
        field = self.fields.get(refusal.field)
        beside = field is not None and not field.widget.is_hidden
        self.add_error(refusal.field if beside else None, str(refusal))


class Action(PageForm, Generic[S]):
    do: ClassVar[str]
    """The value of the posted `do` that picks this form, and its name in the page's `forms`."""
    button: ClassVar[str] = "Save"
    gm_only: ClassVar[bool] = False
    """Whether to read it only from a GM. Its service checks the right again, under the lock."""
    level: ClassVar[int] = messages.SUCCESS
    """That of what it tells the user."""

    def __init__(self, seat: S, data: QueryDict | None = None, files: Any = None) -> None:
        super().__init__(data, files, auto_id=f"{self.do}-%s")
        self.seat = seat
        self.accepted = data.get("accepted", "") if data else ""
        self.prepare()

    def prepare(self) -> None:
        """Fits the fields to the seat."""

    def perform(self, data: dict[str, Any]) -> str | HttpResponse:
        """Calls one service. Returns what to tell the user, or where to send them."""
        raise NotImplementedError


class Actions:
    """A page's forms, each made only if the template asks for it."""

    def __init__(self, request: HttpRequest, seat: Seat, kinds: Iterable[type[Action]]) -> None:
        self.request, self.seat = request, seat
        self.kinds = {kind.do: kind for kind in kinds}
        self.made: dict[str, Action] = {}
        self.refused: Action | None = None
        self.status = 200

    def __getitem__(self, do: str) -> Action:
        if do not in self.made:
            self.made[do] = self.kinds[do](self.seat)
        if self.made[do] is self.refused:
            self.refused = None
        return self.made[do]

    def unshown_refusal(self) -> str:
        """Why the posted form was refused, and what it held, if the page has not shown it."""
        form = self.refused
        if form is None:
            return ""
        why = [str(error) for errors in form.errors.values() for error in errors]
        boxes = (name for name, field in form.fields.items() if isinstance(field, Words))
        typed = (form[name].data for name in boxes if name != "seen")
        return " ".join([*why, *(f"Not saved: “{text}”" for text in typed if text)])

    def handle(self) -> HttpResponse | None:
        """Performs a posted form. None means that the page is to be shown, with any errors."""
        request = self.request
        if request.method != "POST":
            return None
        kind = self.kinds.get(request.POST.get("do", ""))
        self.seat.require(gm=kind is not None and kind.gm_only)
        if kind is None:
            raise BadRequest("This page has no such form.")
        form = kind(self.seat, request.POST, request.FILES)
        try:
            if form.is_valid():
                return once(request, lambda: self._done(form))
        except Misfits as misfits:
            return confirmation(request, misfits)
        except Refused as refusal:
            form.refuse(refusal)
        self.status = 422
        self.made[kind.do] = self.refused = form
        vars(request)["unshown_refusal"] = self.unshown_refusal
        return None

    def _done(self, form: Action) -> HttpResponse:
        result = form.perform(form.cleaned_data)
        if isinstance(result, Onward) and result.says:
            messages.success(self.request, result.says)
        if isinstance(result, HttpResponse):
            return result
        if result:
            messages.add_message(self.request, form.level, result)
        return HttpResponseRedirect(self.request.get_full_path())


def confirmation(request: HttpRequest, misfits: Misfits) -> HttpResponse:
    posted = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("accepted", "token", "csrfmiddlewaretoken")
    ]
    htmx, template = HtmxDetails(request), "characters/web/confirm.html"
    context = {"misfits": misfits, "posted": posted, "target": htmx.target}
    if not htmx:
        return render(request, template, context, status=409)
    return partials(request, {"asking-first": f"{template}#fragment"}, context, status=409)
