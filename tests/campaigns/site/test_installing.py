"""The installed command, away from the checkout. The packages come from uv's usual index."""

import re
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.campaigns.site.servers import Server
from tests.passwords import PASSWORD
from tests.playing import hidden

pytestmark = pytest.mark.slow


def shell(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


@pytest.fixture
def source(settings, tmp_path):
    copy = tmp_path / "source"
    skipped = shutil.ignore_patterns(".*", "__pycache__", "dist", "tests")
    shutil.copytree(settings.BASE_DIR, copy, ignore=skipped)
    shutil.copy(settings.BASE_DIR / ".gitignore", copy)
    return copy


@pytest.fixture(scope="module")
def tool(tmp_path_factory):
    """One environment for both, whose dependencies are then compiled once."""
    folder = tmp_path_factory.mktemp("tool")
    shell("uv", "venv", "--python", sys.executable, folder, cwd=folder)
    return folder


def from_a_wheel(source):
    shell("uv", "build", "--out-dir", "../dist", cwd=source)
    return next(source.parent.glob("dist/*.whl"))


def from_a_git_url(source):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    shell("git", "init", cwd=source)
    shell("git", "add", ".", cwd=source)
    shell("git", *author, "commit", "--no-gpg-sign", "--no-verify", "-m", "Release", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.only_on("sqlite")
@pytest.mark.parametrize("package", [from_a_wheel, from_a_git_url])
def test_the_installed_command_serves_a_site(package, source, tool, start, port):
    shell("uv", "pip", "uninstall", "--python", tool, "crystal-table", cwd=tool)
    shell("uv", "pip", "install", "--python", tool, package(source), cwd=tool)
    shutil.rmtree(source)

    process = start("serve", "--port", port, program=[tool / "bin" / "crystal-table"])
    server = Server(process, f"http://127.0.0.1:{port}").wait_until_up()
    link = next(line.strip() for line in process.stdout if line.startswith(server.url))
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as visitor:
        form = {"username": "Cid", "password1": PASSWORD, "password2": PASSWORD, "samples": "on"}
        form["csrfmiddlewaretoken"] = hidden(visitor.get(link), "csrfmiddlewaretoken")
        home = visitor.post(link, data=form, follow_redirects=True).text
        campaign = re.search(r"/campaigns/[-0-9a-f]{36}/", home)[0]
        members = visitor.get(f"{campaign}members/").text
        assert f"crystal-table serve --port {port} --host 0.0.0.0" in members
        for path in (campaign, "/hosting/", "/admin/", *re.findall(r'"(/static/[^"]+)"', members)):
            assert visitor.get(path).status_code == 200, path
    server.stop()
