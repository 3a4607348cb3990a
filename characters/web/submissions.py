"""Does a form's work once, however often it is sent.

A submission is a form's token together with what was sent. Our script adds a `token`. Without it,
the CSRF token serves, since Django masks that differently on every page.
"""

from collections.abc import Callable, Iterator
from datetime import timedelta
from hashlib import sha256
from typing import cast
from urllib.parse import urlsplit
from uuid import uuid4

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.messages.storage.base import BaseStorage, Message
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import strip_tags
from django.utils.safestring import SafeString
from django_htmx.middleware import HtmxDetails

from characters.ledger.batches import save
from characters.models import Submission
from characters.web.fragments import go_to, partials

CSRF_FIELD = "csrfmiddlewaretoken"
CLOSES = "X-Closes"
"""Sent by a form that closes its drawer over a live page, and so needs only its messages back."""
KEPT_FOR = timedelta(days=30)
DOUBLE_TAP = timedelta(seconds=2)
"""A repeat within this needs no explanation."""


class Repeated(Exception):  # noqa: N818
    """The submission has been acted on already. `RepeatMiddleware` answers it."""


def once(
    request: HttpRequest, work: Callable[[], HttpResponse], *, signs_in: bool = False
) -> HttpResponse:
    """Runs `work` in a transaction. If it redirects, a repeat gets that and its messages again.

    With `signs_in`, a repeat is signed in too, as the first reply's cookie may never have arrived.
    """
    try:
        with transaction.atomic():
            submission = _claim(_key(request, None if signs_in else request.user.pk))
            response = work()
            if not response.has_header("Location"):
                submission.delete()
                return response
            said = _take_messages(request)
            submission.url, submission.messages = response["Location"], list(map(_plain, said))
            if signs_in and request.user.is_authenticated:
                submission.account = request.user.pk
                submission.account_hash = request.user.get_session_auth_hash()
            save(submission, "url", "messages", "account", "account_hash")
    except Exception:
        _take_messages(request)
        raise
    vars(request)["acted_on"] = True
    stays = stays_here(request, submission.url)
    if stays and CLOSES in request.headers:
        return partials(request, {}, {})
    # They were only read to be stored, and are still to be shown.
    cast(BaseStorage, messages.get_messages(request)).used = False
    return response if stays else go_to(request, submission.url)


def forget_old_submissions() -> None:
    Submission.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _key(request: HttpRequest, user_id: int | None) -> str:
    """Keyed by the site's secret, because a form may hold a password."""
    sent = dict(request.POST.lists())
    csrf = sent.pop(CSRF_FIELD, None)
    token = sent.pop("token", None) or csrf or uuid4()
    parts = [token, user_id, request.get_full_path(), sorted(sent.items()), *_files(request)]
    return salted_hmac("submission", ascii(parts), algorithm="sha256").hexdigest()


def _files(request: HttpRequest) -> Iterator[tuple[str, str]]:
    """Each upload's field and digest. A file is left rewound, for work that has yet to read it."""
    for field in sorted(request.FILES):
        for upload in request.FILES.getlist(field):
            digest = sha256()
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
            yield field, digest.hexdigest()


def _claim(key: str) -> Submission:
    """On PostgreSQL this waits for a twin that is still at work."""
    try:
        return Submission.objects.create(key=key)
    except IntegrityError:
        raise Repeated from None


def _take_messages(request: HttpRequest) -> list[Message]:
    return list(messages.get_messages(request))


def _plain(message: Message) -> tuple[int, str]:
    text = message.message
    return message.level, strip_tags(text) if isinstance(text, SafeString) else str(text)


def stays_here(request: HttpRequest, url: str) -> bool:
    """Whether an ordinary redirect will do. htmx would patch another page into this one."""
    return not HtmxDetails(request) or urlsplit(url).path == request.path


class RepeatMiddleware(MiddlewareMixin):
    """Gives a repeat its first answer, wherever the first one's own effects make it fail."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        # The first answer takes this one's place, unless it signed in an account that has changed.
        return HttpResponse(status=409) if isinstance(exception, Repeated) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        unreadable = response.status_code in (400, 413) or response.status_code >= 500
        if request.method != "POST" or unreadable or "acted_on" in vars(request):
            return response
        keys = [_key(request, request.user.pk), _key(request, None)]
        first = Submission.objects.filter(key__in=keys).first()
        # A refused request may have been forged by another site.
        if first is None or not _sign_in(request, first, allowed=response.status_code != 403):
            return response
        _take_messages(request)
        if timezone.now() - first.created_at > DOUBLE_TAP:
            messages.info(request, "That had gone through already, and was not done again.")
        for level, text in first.messages:
            messages.add_message(request, level, text)
        if stays_here(request, first.url):
            return HttpResponseRedirect(first.url)
        return go_to(request, first.url)


def _sign_in(request: HttpRequest, first: Submission, *, allowed: bool) -> bool:
    """Signs in the account that the first submission did. False if it cannot be."""
    if first.account is None:
        return True
    user = auth.get_user_model().objects.filter(pk=first.account, is_active=True).first()
    if user is None or not constant_time_compare(user.get_session_auth_hash(), first.account_hash):
        return False
    if allowed:
        auth.login(request, user, backend=settings.PASSWORD_BACKEND)
    return request.user == user
