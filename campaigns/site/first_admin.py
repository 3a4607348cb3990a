"""The one-time link that makes a site's first admin."""

from django.db import transaction
from django.utils.crypto import constant_time_compare

from campaigns.accounts.models import FirstAdminLink, User
from rules.addresses import address


class LinkUsedError(Exception):
    """The link is wrong, or the site already has an admin."""


def site_has_admin() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def first_admin_path() -> str | None:
    """The link's address, the same on every start, or None once the site has an admin."""
    if site_has_admin():
        # Looking first lets a site start, and be read, on a disk that cannot be written.
        if FirstAdminLink.objects.exists():
            FirstAdminLink.objects.all().delete()
        return None
    link, _ = FirstAdminLink.objects.get_or_create(pk=1)
    return address("first_admin", link.token)


def link_is_live(token: str) -> bool:
    link = FirstAdminLink.objects.first()
    return link is not None and constant_time_compare(link.token, token) and not site_has_admin()


@transaction.atomic
def claim_site(token: str, user: User) -> None:
    """Spend the link to save `user` as the site's admin."""
    # Of two claims at once, only one can delete the row.
    deleted, _ = FirstAdminLink.objects.filter(token=token).delete()
    if not deleted or site_has_admin():
        raise LinkUsedError
    user.is_staff = user.is_superuser = True
    user.save()
