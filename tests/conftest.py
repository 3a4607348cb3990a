"""The cast that every test shares, and the suite's ground rules."""

import gc
import os

import hypothesis
import pytest
from django.db import connection
from django.test import Client

from tests.passwords import PASSWORD

pytest_plugins = ["tests.fixtures", "tests.commands", "tests.two_worlds"]

hypothesis.settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("quick")


def pytest_collection_modifyitems(config, items):
    """A test for the other database is deselected, since CI fails a skipped one."""
    other = {
        item
        for item in items
        for mark in item.iter_markers("only_on")
        if connection.vendor not in mark.args
    }
    config.hook.pytest_deselected(items=list(other))
    items[:] = [item for item in items if item not in other]


def pytest_collection_finish():
    """Otherwise the collector walks every module and test again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


def fail_if_skipped_in_ci(report):
    if os.environ.get("CI") == "true" and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CI runs every test. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))


@pytest.fixture
def gm(django_user_model):
    return django_user_model.objects.create_user("gm", password=PASSWORD)


@pytest.fixture
def player(django_user_model):
    return django_user_model.objects.create_user("player", password=PASSWORD)


@pytest.fixture
def other_player(django_user_model):
    return django_user_model.objects.create_user("other_player", password=PASSWORD)


@pytest.fixture
def outsider(django_user_model):
    return django_user_model.objects.create_user("outsider", password=PASSWORD)


@pytest.fixture
def client_for(db):
    """`client_for(user)` is a test client signed in as that user."""

    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in
