"""What the tests of notices share: addresses, a site with stand-ins for the services, and waiting for a notice."""

import re
import time
from contextlib import closing

from raspad.hosting.notice_config import NoticeConfig, SmtpSecurity, SmtpServer
from raspad.hosting.notices.dispatcher import Dispatcher
from tests.support.hosting import LocalSite
from tests.support.stand_ins import LOOPBACK, WEBHOOK

SITE = "https://raspad.test"
ANN = "ann@players.test"
GOOGLE = "fcm.googleapis.com"


class NoticeSite(LocalSite):
    def __init__(self, folder, services, mailbox):
        smtp = SmtpServer(LOOPBACK, mailbox.port, "judge@raspad.test", SmtpSecurity.NONE)
        super().__init__(folder, notice_config=NoticeConfig(SITE, smtp, transport=services.transport))
        self.services, self.mailbox = services, mailbox

    def deliver(self, after=0):
        """Each call has a new dispatcher, as after a restart."""
        self.now += after
        self.host.tick()
        with closing(Dispatcher(self.host, self.host.notice_config)) as dispatcher:
            dispatcher.flush()

    def device(self, game, who, host=GOOGLE, **more):
        device = self.services.device(host)
        device.id = game.call(who, "POST", "/notices/push", {"subscription": device.subscription, **more})["id"]
        return device

    def link_in_last_mail(self, ending):
        return re.search(rf"{SITE}(/mail/\S+/{ending})", self.mailbox.mails[-1].get_content())[1]

    def confirmed_mail(self, game, who, address=ANN, **more):
        game.call(who, "PUT", "/notices/mail", {"address": address, **more})
        self.deliver()
        self.call(None, "POST", self.link_in_last_mail("confirm"))
        self.mailbox.mails.clear()

    @property
    def posted(self):
        return "\n".join(post.text for post in self.services.posts)


def bodies(device):
    return [message["body"] for message in device.shown]


def hook_up(game, **more):
    return game.call("GM", "PUT", "/gm/discord", {"url": WEBHOOK, **more})


def judge(game):
    game.gm("judge", phase=game.state["phase"])


def channels(game, who):
    return game.call(who, "GET", "/notices")["channels"]


def eventually(is_so):
    give_up = time.monotonic() + 15
    while not is_so():
        assert time.monotonic() < give_up
        time.sleep(0.02)
