"""What people wait for, as ratios against another installation of Raspad that is measured in the same run.

    python bench/waits.py OTHER/bin/python [--only visit|news|bots] [--times N] [--people N]

Each installation serves on loopback. `visit` and `news` need Playwright and Chromium.
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import mean, median

import httpx
from playwright.sync_api import sync_playwright

from raspad import Game

PLAYER = "PO"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
NO_CLOCK = {"movement_minutes": 0, "retreat_minutes": 0, "winter_minutes": 0}
PATIENCE = 300  # seconds
LONGEST_LULL = 4  # seconds before a change, so that it falls anywhere between a polling page's requests
# What the page must have been sent before a tap can give an order.
ORDERING_NEEDS = ["/sheet", "/menus"]
IS_DRAWN = "() => document.querySelector('#board [data-unit]') && performance.now()"
HAS_FETCHED = "paths => paths.every(path => performance.getEntriesByType('resource').some(e => e.name.endsWith(path)))"


@contextmanager
def serving(python):
    """Run an installation's server, and give a client that holds the admin's link."""
    environment = os.environ if python == sys.executable else {**os.environ, "PYTHONPATH": ""}
    with tempfile.TemporaryDirectory() as folder:
        command = [python, "-uc", "from raspad.cli import main; main()", "serve", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment, cwd=folder) as process:
            try:
                link = next(found for line in process.stdout if (found := re.search(r":(\d+)/\S*#(\S+)", line)))
                options = {"headers": bearer(link[2]), "timeout": PATIENCE, "trust_env": False}
                with httpx.Client(base_url=f"http://127.0.0.1:{link[1]}", **options) as client:
                    yield client
            finally:
                process.terminate()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class Table:
    def __init__(self, client, **wanted):
        self.client = client
        made = client.post("/api/games", json=wanted).raise_for_status().json()
        self.path = f"/api/games/{made['id']}"
        self.tokens = {seat["powers"][0]: seat.get("token") for seat in made["seats"]}  # a bot's seat has none
        self.tokens["GM"] = made["gm"]["token"]
        self.link = f"{client.base_url.join(made['public'])}#{self.tokens[PLAYER]}"

    def call(self, who, method, path="", **request):
        reply = self.client.request(method, self.path + path, headers=bearer(self.tokens[who]), **request)
        return reply.raise_for_status().json() if reply.content else None


@contextmanager
def phone_page():
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=program)
        yield lambda: browser.new_context(**PHONE).new_page()
        browser.close()


def visit(client, options):
    """Time a first visit to a seat on a slow line, until the board is drawn and its orders and menus have come."""
    times = []
    with phone_page() as new_page:
        for _ in range(options.times):
            page, link = new_page(), Table(client).link
            line = page.context.new_cdp_session(page)
            line.send("Network.enable")
            line.send("Network.emulateNetworkConditions", SLOW_LINE)
            page.goto(link, wait_until="commit")
            drawn = page.wait_for_function(IS_DRAWN).json_value()
            page.wait_for_function(HAS_FETCHED, arg=ORDERING_NEEDS)
            fetched = page.evaluate("performance.getEntriesByType('resource').map(each => each.toJSON())")
            needed = [
                min(each["responseEnd"] for each in fetched if each["name"].endswith(path)) for path in ORDERING_NEEDS
            ]
            times.append(max([drawn, *needed]) / 1000)
            page.context.close()
    return {"A first visit, median": median(times)}


def news(client, options):
    """Time a message, and then a result, from the server's taking it to its showing on an open page."""
    messages, results, lulls = [], [], random.Random(0)
    with phone_page() as new_page:
        for _ in range(options.times):
            page, table = new_page(), Table(client)
            page.goto(table.link)
            page.wait_for_function(IS_DRAWN)
            for times, who, path, body, shown in [
                (messages, "UK", "/press", {"text": "Hello", "to": [PLAYER]}, '[data-tab="press"] .count'),
                (results, "GM", "/gm/judge", {"phase": "S1992M"}, '#header h1:has-text("Autumn")'),
            ]:
                page.wait_for_timeout(lulls.uniform(0, LONGEST_LULL) * 1000)
                table.call(who, "POST", path, json=body)
                start = time.perf_counter()
                page.wait_for_selector(shown)
                times.append(time.perf_counter() - start)
            page.context.close()
    return {"A message, slowest": max(messages), "A result, slowest": max(results)}


def bots(client, options):
    """Time people who each play nine bots, from their all pressing Ready at once to their next phase."""
    others = [power for power in Game.new().variant.players if power != PLAYER]
    tables = [Table(client, bots=others, settings={**NO_CLOCK, "bot_level": "normal"}) for _ in range(options.people)]
    start = time.perf_counter()

    def wait(table):
        table.call(PLAYER, "PUT", f"/orders/{PLAYER}", json={"phase": "S1992M", "text": "All hold", "ready": True})
        seen = ""
        while time.perf_counter() - start < PATIENCE:
            change = table.call(PLAYER, "GET", "/changes", params={"seen": seen})
            if change["state"]["phase"] != "S1992M":
                return time.perf_counter() - start
            seen = change["mark"]
        raise TimeoutError("the bots did not finish")

    with ThreadPoolExecutor(options.people) as people:
        waits = list(people.map(wait, tables))
    return {"Waiting for bots, mean": mean(waits), "Waiting for bots, longest": max(waits)}


def main():
    measures = {measure.__name__: measure for measure in (visit, news, bots)}
    parser = argparse.ArgumentParser(description="Time what people wait for, against another installation.")
    parser.add_argument("other", help="the Python of the installation to compare with")
    parser.add_argument("--only", choices=measures)
    parser.add_argument("--times", type=int, default=5, help="that a visit, a message and a result are timed")
    parser.add_argument("--people", type=int, default=20, help="who wait for their bots at once")
    options = parser.parse_args()
    for name in [options.only] if options.only else measures:
        with serving(options.other) as client:
            theirs = measures[name](client, options)
        with serving(sys.executable) as client:
            ours = measures[name](client, options)
        for what, seconds in ours.items():
            print(f"{what}: {seconds:.2f} s against {theirs[what]:.2f} s, or {seconds / theirs[what]:.2f}", flush=True)


if __name__ == "__main__":
    main()
