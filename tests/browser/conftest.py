import shutil

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import PATIENCE, Person
from tests.support.forked import forked
from tests.support.hosting import Site, address_in

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Loading the address bar's pop-ups is half the cost of a new window. This list replaces Playwright's own.
UNWANTED_FEATURES = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup InitialWebUI WebUIReloadButton PreloadTopChromeWebUI
    SpareRendererForSitePerProcess AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose
    AimEnabled HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter NetworkTimeServiceQuerying
    OptimizationHints PaintHolding PreconnectToSearch SkipListAccountsWithoutGaiaCookies
""".split()


@pytest.fixture(scope="package")
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.fail("Chromium is not installed; ./run-tests --all installs it", pytrace=False)
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE)
        options = [*QUIET, f"--disable-features={','.join(UNWANTED_FEATURES)}"]
        yield playwright.chromium.launch(executable_path=program, args=options)


@pytest.fixture
def browser(chromium):
    """The one Chromium that all tests share. What a test leaves open in it is closed."""
    yield chromium
    for context in chromium.contexts:
        context.close()


@pytest.fixture
def server(tmp_path):
    with forked("serve", "--port", 0, "--workers", 1, "--data", tmp_path) as (_, output):
        url, admin = address_in(output)
        with httpx.Client(base_url=url, timeout=30, trust_env=False) as client:
            site = Site(client, admin, tmp_path)
            site.url = url
            yield site


@pytest.fixture
def visit(browser, server):
    """Opens a link as a new person. At the end no page may have met an error, or asked another host for anything."""
    people = []

    def open_link(link, size="phone", **options):
        people.append(Person(browser, server, link, size, **options))
        return people[-1]

    yield open_link
    for context in {person.context for person in people}:
        context.close()
    assert [fault for person in people for fault in person.faults] == []
