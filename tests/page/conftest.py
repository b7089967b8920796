"""Both forms of the page in Chromium. .ci/checks/60-browser.sh builds them and runs these tests."""

import functools
import http.server
import os
import shutil
import threading

import pytest
from build_site import SITE
from page_speed import served
from playwright.sync_api import expect, sync_playwright
from visitor import SCREENS, Visitor

expect.set_options(timeout=60_000)


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            # Chromium's sandbox cannot start as root.
            chromium_sandbox=os.geteuid() != 0,
            args=["--disable-gpu", "--disable-quic"],
        )


@pytest.fixture(scope="session")
def server():
    with served("fogbench") as (address, _):
        yield address


@pytest.fixture
def site_host(tmp_path):
    """A copy of the site, in a folder as on GitHub Pages."""
    shutil.copytree(SITE, tmp_path / "host" / "fogbench")
    files = functools.partial(Quiet, directory=tmp_path / "host")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()


@pytest.fixture
def site(site_host):
    return f"http://127.0.0.1:{site_host.server_port}/fogbench/"


@pytest.fixture
def visit(browser, request):
    """Opens a form of the page in a new profile. It must stay silent, and fetch only its own."""
    visitors = []

    def open_page(form, screen="desktop", **options):
        context = browser.new_context(**{"locale": "en-GB", **SCREENS[screen], **options})
        visitors.append(Visitor(context, request.getfixturevalue(form), screen))
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.page.context.close()
        assert not visitor.faults, "\n".join(visitor.faults)


@pytest.fixture(
    params=[(form, screen) for form in ("server", "site") for screen in SCREENS], ids="-".join
)
def anyone(visit, request):
    return visit(*request.param)
