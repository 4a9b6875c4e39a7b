"""The links in a mail, from a real server's options to a real browser with no scripts."""

import re

from playwright.sync_api import expect

from tests.support.hosting import served
from tests.support.notified import ANN, SITE, channels, eventually
from tests.support.stand_ins import LOOPBACK, mail_server


def test_a_person_confirms_and_stops_with_one_button_each(browser, tmp_path):
    mail = f"--public-url {SITE}/ --mail-from judge@raspad.test --smtp-host {LOOPBACK} --smtp-security none"
    with mail_server() as mailbox, served(tmp_path, *mail.split(), "--smtp-port", str(mailbox.port)) as site:
        game = site.create()
        game.call("PO", "PUT", "/notices/mail", {"address": ANN})
        eventually(lambda: mailbox.mails)
        confirm, stop = re.findall(rf"{SITE}(/mail/\S+)", mailbox.mails[0].get_content())
        page = browser.new_page(java_script_enabled=False)

        page.goto(site.url + confirm)
        assert not channels(game, "PO")[0]["confirmed"]
        page.get_by_role("button", name="Confirm").click()
        expect(page.get_by_text("The address is confirmed")).to_be_visible()
        assert channels(game, "PO")[0]["confirmed"]

        page.goto(site.url + stop)
        page.get_by_role("button", name="Stop").click()
        expect(page.get_by_text("No more mail")).to_be_visible()
        assert channels(game, "PO") == []
