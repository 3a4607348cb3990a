"""The guide to letting players in, and the site admin's backups and reset links."""

import logging
import shutil
import tempfile
from typing import IO, Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from django.views.decorators.cache import never_cache

from campaigns.accounts.forms import ResetLinkForm
from campaigns.accounts.models import User
from campaigns.addresses import local_port, reach, serve_command
from campaigns.site.backups.backup import FAILURES, backups_folder, live_file, write_backup
from campaigns.site.backups.census import census
from campaigns.site.backups.scratch import scratch_file
from rules.addresses import address

logger = logging.getLogger(__name__)


def guide(request: HttpRequest) -> HttpResponse:
    return render(
        request, "campaigns/site/guide.html", {"serve": serve_command(), "port": local_port()}
    )


@never_cache
def site_care(request: HttpRequest) -> HttpResponse:
    _require_site_admin(request)
    posted = request.POST if request.method == "POST" else None
    form = ResetLinkForm(posted, initial={"username": request.GET.get("username", "")})
    context: dict[str, Any] = {
        "form": form,
        "census": census(),
        "automatic": live_file() is not None,
        "folder": backups_folder(),
        "kept": sorted((path.name for path in backups_folder().glob("*.sqlite3")), reverse=True),
        "days": settings.PASSWORD_RESET_TIMEOUT // (24 * 60 * 60),
    }
    if form.is_valid():
        user, where = form.cleaned_data["username"], reach(request)
        context |= {"account": user, "reach": where, "link": where.origin + _reset_path(user)}
    return render(
        request, "campaigns/site/site_care.html", context, status=422 if form.errors else 200
    )


def _reset_path(user: User) -> str:
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return address("password_reset_confirm", uid, default_token_generator.make_token(user))


@never_cache
def download_backup(request: HttpRequest) -> HttpResponseBase:
    _require_site_admin(request)
    if request.method != "POST":
        return redirect("site_care")
    try:
        file = _fresh_backup()
    except FAILURES as error:
        logger.exception("A backup for download failed")
        messages.error(request, f"No backup was made: {error}")
        return redirect("site_care")
    name = f"crystal-table-{timezone.now():%Y-%m-%d}.sqlite3"
    return FileResponse(
        file, as_attachment=True, filename=name, content_type="application/vnd.sqlite3"
    )


def _fresh_backup() -> IO[bytes]:
    """An open file that vanishes when the response closes it."""
    with scratch_file() as path:
        write_backup(path)
        file = tempfile.TemporaryFile()  # noqa: SIM115
        with path.open("rb") as backup:
            shutil.copyfileobj(backup, file)
    file.seek(0)
    return file


def _require_site_admin(request: HttpRequest) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied("Only this site’s admin can open this page.")
