import random
import re
import shutil

import pytest

from raspad.hosting.game.links import Visitor
from raspad.hosting.press import messages
from raspad.hosting.store.tables.press import PressPage
from tests.support.files import SAMPLES
from tests.support.hosting import LocalSite, database

PEOPLE = ["PO", "UK", "RO"]


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def send(game, who, text, to=None, status=None, **more):
    return game.call(who, "POST", "/press", {"text": text, "to": to, **more}, status)


def read(game, who, query="", key="text"):
    return [message[key] for message in game.call(who, "GET", f"/press?{query}")]


def unread_by_conversation(game, who):
    return {each["key"]: each["unread"] for each in game.call(who, "GET", "/press/conversations")}


def test_ids_count_only_what_the_reader_may_see_and_pages_follow_them(site):
    game = site.create(PEOPLE)
    for text, to in zip("abcdef", [None, ["UK"], ["RO"], ["UK"], ["GM"], None], strict=True):
        send(game, "PO", text, to)
    for who, texts in {"PO": "abcdef", "UK": "abdf", "RO": "acf", "GM": "aef", None: "af"}.items():
        assert read(game, who) == list(texts)
        assert read(game, who, key="id") == list(range(1, len(texts) + 1))
    pages = {
        "after=2": "df",
        "after=4": "",
        "after=0&limit=2": "ab",
        "limit=2": "df",
        "before=4&limit=2": "bd",
        "after=1&before=4": "bd",
        "conversation=PO,UK&limit=1": "d",
        "conversation=PO,RO": "",
    }
    assert {query: "".join(read(game, "UK", query)) for query in pages} == pages
    for query in ("after=-1", "after=x", "limit=0", f"before={10**30}"):
        game.call("UK", "GET", f"/press?{query}", status=422)


def test_each_conversation_has_one_key_and_its_own_read_mark(site):
    game = site.create(PEOPLE)
    send(game, "PO", "1", ["UK"])
    send(game, "RO", "2", ["UK", "PO"])
    send(game, "UK", "3", ["PO", "UK"])
    send(game, "GM", "4")
    keys = ["PO,UK", "PO,RO,UK", "PO,UK", "public"]
    assert read(game, "PO", key="conversation") == read(game, "UK", key="conversation") == keys
    game.call("UK", "PUT", "/press/seen", {"seen": 99, "conversation": "PO,RO,UK"})
    assert unread_by_conversation(game, "UK") == {"PO,UK": 1, "PO,RO,UK": 0, "public": 1}
    send(game, "RO", "5", ["UK", "PO"])
    game.call("UK", "PUT", "/press/seen", {"seen": 3})
    assert read(game, "UK", key="unread") == [False, False, False, True, True]


@pytest.mark.slow
def test_the_counts_always_agree_with_the_messages(site):
    chance = random.Random(2)
    game = site.create(PEOPLE)
    everyone = [*PEOPLE, "GM"]
    for _ in range(60):
        who = chance.choice(everyone)
        send(game, who, "x", chance.sample(everyone, chance.randrange(3)) or None)
        mark = {"seen": chance.randrange(30), "conversation": chance.choice([None, "public", "PO,UK"])}
        game.call(who, "PUT", "/press/seen", mark)
    for who in [*everyone, None]:
        flags = read(game, who, key="unread")
        assert game.call(who, "GET")["press"] == {"messages": len(flags), "unread": sum(flags)}
        assert sum(unread_by_conversation(game, who).values()) == sum(flags)


def test_a_note_is_private_never_unread_and_never_noticed(site, monkeypatch):
    noticed = []
    monkeypatch.setattr(messages, "on_press", lambda hosted, sender, to: noticed.append((sender, to)))
    game = site.create(PEOPLE, settings={"press": False})
    send(game, "PO", "UK lies", ["PO"])
    send(game, "PO", "A question", ["GM"])
    assert unread_by_conversation(game, "PO") == {"notes": 0, "GM,PO": 0}
    assert read(game, "GM") == ["A question"] and read(game, "UK") == []
    assert noticed == [("PO", ("@GM",))]


def test_a_retried_send_posts_once_even_after_press_has_closed(site):
    game = site.create(PEOPLE)
    send(game, "PO", "Hello", ["UK"], key="k")
    send(game, "UK", "Hello", ["PO"], key="k")
    game.call("GM", "PUT", "/gm/settings", {"press": False})
    send(game, "PO", "Hello", ["UK"], key="k")
    send(game, "PO", "Another", ["UK"], 409, key="k")
    assert read(game, "PO", key="key") == ["k", None]


def test_a_proposal_is_kept_as_canonical_lines(site):
    game = site.create(PEOPLE)
    send(game, "PO", "So?", ["UK"], proposal={"Poland": "warsaw to poz\n1: A Aus - Svn", "UK": "A Kyv - Lvi"})
    game.gm("judge", phase="S1992M")
    (message,) = game.call("UK", "GET", "/press")
    assert message["phase"] == "S1992M"
    assert message["proposal"] == {
        "PO": [
            {"order": "A War - Poz", "at": "War", "points": 0, "words": "Army in Warsaw moves to Poznan"},
            {"order": "1: A Aus - Svn", "at": "Aus", "points": 1, "words": "Army in Austria sorties to Slovenia"},
        ],
        "UK": [{"order": "A Kyv - Lvi", "at": "Kyv", "points": 0, "words": "Army in Kyiv moves to Lviv"}],
    }
    send(game, "PO", "Late", ["UK"], 409, proposal={"UK": "A Kyv - Lvi"}, phase="S1992M")


def test_a_preview_leaves_out_what_would_not_stand_and_tells_of_nobodys_orders(site):
    game = site.create(PEOPLE)
    body = {"phase": "S1992M", "proposal": {"PO": "warsaw to poz # our secret\nF Gda - Cai", "UK": ""}}
    parts = game.call("PO", "POST", "/press/proposal", body)
    assert [line["order"] for line in parts["PO"]["lines"]] == ["A War - Poz"]
    assert parts["PO"]["left_out"] == ["F Gda - Cai"]
    assert parts["PO"]["overlay"]["board"]
    game.order("UK", "A Kyv - Lvi")
    assert game.call(None, "POST", "/press/proposal", body) == parts
    game.gm("judge", phase="S1992M")
    game.call("PO", "POST", "/press/proposal", body, 409)


def test_a_search_and_the_last_messages_are_the_readers_own(site):
    game = site.create(PEOPLE)
    for text, to in [("Київ is 100% mine", ["UK"]), ("КИЇВ next", ["RO"]), ("Hands off київ", None), ("Well?", ["UK"])]:
        send(game, "PO", text, to)
    assert read(game, "UK", "search=КИЇВ") == ["Київ is 100% mine", "Hands off київ"]
    assert read(game, "PO", "search=київ&limit=2") == ["КИЇВ next", "Hands off київ"]
    assert read(game, "UK", "search=%25") == ["Київ is 100% mine"]
    assert [each["last"]["text"] for each in game.call("UK", "GET", "/press/conversations")] == [
        "Well?",
        "Hands off київ",
    ]


@pytest.mark.parametrize(
    "proposal",
    [
        {},
        {"UK": ""},
        {"XX": "A Kyv H"},
        {"UK": "A Kyv - Xyzzy"},
        {"UK": "A Kyv - Cai"},
        {"UK": "A War - Poz"},
        {"UK": "A Kyv H\nRetreats:\nA Kyv: Lvi"},
        {"UK": "A Kyv H", "Ukraine": "A Kyv H"},
    ],
)
def test_a_faulty_proposal_is_refused_and_nothing_is_sent(site, proposal):
    game = site.create(PEOPLE)
    send(game, "PO", "So?", ["UK"], 400, proposal=proposal)
    assert read(game, "PO") == []


def test_press_closes_in_retreats_and_classic_builds_but_never_to_the_gm(site):
    game = site.create(variant="classic", settings={"press_in_retreats": False, "press_in_builds": False})
    game.gm("edit", edit="move Par Bur move Mar Tyr")
    game.order("France", "A Bur - Mun\nA Tyr S A Bur - Mun")
    game.order("Germany", "All hold")
    for phase, status in {"S1901M": 204, "S1901R": 403, "F1901M": 204, "W1901A": 403}.items():
        assert (game.state["press_closed"] is None) == (status == 204)
        for to in (None, ["Italy"], ["Italy", "GM"]):
            send(game, "France", "Psst", to, status)
        send(game, "France", "A question", ["GM"])
        send(game, "GM", "An answer")
        game.gm("judge", phase=phase)


def test_dissolutions_winter_stays_open(site):
    game = site.create(settings={"press_in_builds": False})
    for phase in ("S1992M", "F1992M"):
        game.gm("judge", phase=phase)
    send(game, "PO", "Embassies?", ["UK"], phase="W1992A")
    assert read(game, "UK") == ["Embassies?"]


def test_a_seat_that_gains_a_power_gets_its_mail_and_keeps_its_ids(site):
    game = site.create(variant="classic", rules={"players": 2, "toss": 0})
    send(game, "GM", "For Italy", ["Italy"])
    send(game, "Austria", "For both", ["Russia", "Italy"])
    send(game, "Austria", "For Russia", ["Russia"])
    assert read(game, "England") == ["For both", "For Russia"]
    while game.state["phase"] != "S1915M":
        game.gm("judge", phase=game.state["phase"])
    send(game, "Austria", "Again", ["Italy"])
    assert read(game, "England") == ["For both", "For Russia", "For Italy", "Again"]
    assert read(game, "England", key="conversation")[1::2] == ["Austria,England"] * 2


def test_a_power_called_gm_shares_no_mailbox_with_the_referee(site, tmp_path):
    folder = tmp_path / "variants" / "own"
    shutil.copytree(SAMPLES / "variant-v1", folder)
    for file in folder.glob("*.toml"):
        file.write_text(file.read_text(encoding="utf-8").replace("Red", "GM"), encoding="utf-8")
    game = site.create(variant="own")
    game.tokens["referee"] = game.made["gm"]["token"]
    other = "Blue"
    send(game, other, "For the referee", ["@GM"])
    send(game, other, "For the power", ["GM"])
    send(game, "referee", "From the referee", [other])
    assert read(game, "GM") == ["For the power"]
    assert read(game, "referee") == ["For the referee", "From the referee"]
    assert read(game, other, key="from")[-1] == "@GM"


def test_schema_1s_messages_and_read_marks_carry_over(site, tmp_path):
    game = site.create(variant="classic", rules={"players": 2, "toss": 0})
    old = [("GM", None, "a"), ("Austria", '["Russia"]', "b"), ("Austria", '["GM"]', "c"), ("GM", '["France"]', "d")]
    with database(tmp_path) as db:
        insert = "INSERT INTO press (game, phase, sent, sender, recipients, text) VALUES (?, 'S1914M', 0, ?, ?, ?)"
        db.executemany(insert, [(game.made["id"], *message) for message in old])
        db.executemany("INSERT INTO read_marks VALUES (?, ?, 2)", [(game.made["id"], who) for who in ("England", "GM")])
    for _ in range(2):
        game.site = LocalSite(tmp_path)
        assert read(game, "England") == ["a", "b", "d"]
        assert read(game, "England", key="unread") == [False, False, True]
        assert read(game, "GM", key="from") == ["GM", "Austria", "GM"]
        assert game.call("GM", "GET")["press"] == {"messages": 3, "unread": 0}


def test_the_upgrade_delivers_the_sample_databases_press(tmp_path):
    with database(tmp_path) as db:
        db.executescript((SAMPLES / "server-v1.sql").read_text(encoding="utf-8"))
        (game_id,) = db.execute("SELECT game FROM press").fetchone()
    (message,) = LocalSite(tmp_path).call("sample-red", "GET", f"/api/games/{game_id}/press")
    assert (message["id"], message["conversation"], message["unread"]) == (1, "Blue,Red", False)


def test_the_work_of_polling_sending_and_paging_does_not_grow_with_the_press(site):
    """Counted in SQLite's own steps, which are the same on any machine."""
    game = site.create(PEOPLE)
    readers = [Visitor(), Visitor("GM"), Visitor("PO", ("PO",)), Visitor("UK", ("UK",))]

    def write(hosted):
        messages.send(hosted, readers[2], "x", ["UK"], key=str(random.random()))
        messages.send(hosted, readers[3], "x", None)

    def steps_after(rounds):
        steps = []
        with site.host.writing(game.made["id"]) as hosted:
            for _ in range(rounds):
                write(hosted)
            connection = hosted.repository.press._read("SELECT 1").connection
            connection.set_progress_handler(lambda: steps.append(1), 1)
            write(hosted)
            for reader in readers:
                newest = messages.inbox_size(hosted, reader).messages
                for page in (PressPage(after=newest - 1), PressPage(limit=3), PressPage(limit=3, conversation="PO,UK")):
                    messages.inbox(hosted, reader, page)
                messages.conversations(hosted, reader)
            connection.set_progress_handler(None, 1)
        return len(steps)

    few = steps_after(5)
    assert 0 < steps_after(500) < few * 1.1


def test_a_search_takes_words_in_any_order_and_looks_in_proposals(site):
    game = site.create(PEOPLE)
    send(game, "PO", "The Baltic is mine", ["UK"])
    send(game, "PO", "Move?", ["UK"], proposal={"PO": "A War - Blr"})
    send(game, "PO", "Peace?", ["UK"], empty=["Lvi"], against="RO")
    found = {"mine+baltic": ["The Baltic is mine"], "belarus+warsaw": ["Move?"], "blr+move": ["Move?"]}
    for search, texts in {**found, "lvi+romania": ["Peace?"], "baltic+belarus": []}.items():
        assert read(game, "UK", f"search={search}") == texts
    assert read(game, "RO", "search=belarus") == []


def test_a_pooled_vote_is_drawn_at_its_total(site):
    game = site.create(PEOPLE)
    body = {"phase": "S1992M", "proposal": {"PO": "1: A Aus H\n1: A BSt H", "UK": "2: A Aus H"}}
    parts = game.call("PO", "POST", "/press/proposal", body)
    drawn = {power: re.findall(r">(\d+)</text>", part["overlay"]["board"]) for power, part in parts.items()}
    assert drawn == {"PO": ["3", "1"], "UK": ["3"]}
