"""Transactions take turns on the same connections. None may see an old state, or what another has not committed."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from raspad.hosting.store.database import Database, _connect
from raspad.hosting.store.tables.orders import OrdersRecord
from raspad.model.phase import Phase
from tests.support.hosting import LocalSite

PHASE = Phase.parse("S1994M")


@pytest.fixture
def game_id(tmp_path):
    return LocalSite(tmp_path).create().made["id"]


@pytest.fixture
def database(tmp_path, game_id):
    return Database(tmp_path)


def record(power, text="All hold"):
    return OrdersRecord(PHASE, power, text, encoded="{}", first_sent=0)


def texts(repository, game_id):
    return {power: each.text for power, each in repository.orders.of_phase(game_id, PHASE).items()}


def test_a_transaction_sees_each_of_its_own_writes(database, game_id):
    with database.writing(lock_at_once=False) as repository:
        assert texts(repository, game_id) == {}
        repository.orders.save(game_id, record("PO", "first"))
        assert texts(repository, game_id) == {"PO": "first"}
        repository.orders.of_phase(game_id, PHASE).clear()
        assert texts(repository, game_id) == {"PO": "first"}
        assert texts(repository, "another game") == {}
        repository.games.delete(game_id)  # a write by another table's queries
        assert texts(repository, game_id) == {}


def test_a_failed_write_leaves_nothing_for_the_next_thread(database, game_id):
    def read():
        with database.reading() as repository:
            return texts(repository, game_id)

    with suppress(KeyError), database.writing(lock_at_once=False) as repository:
        repository.orders.save(game_id, record("PO"))
        raise KeyError
    with ThreadPoolExecutor(1) as other_thread:
        assert other_thread.submit(read).result() == {}


def test_open_transactions_never_share_a_connection(database, game_id):
    with database.writing(lock_at_once=True) as writer:
        writer.orders.save(game_id, record("PO"))
        with database.reading() as reader:
            assert texts(reader, game_id) == {}


def test_a_query_that_was_left_half_read_holds_no_old_state(database, game_id):
    with database.reading() as repository:
        half_read = repository.seats._read("SELECT * FROM seats")  # as an exception's traceback would keep it
        assert half_read.fetchone()
    with closing(_connect(database.path)) as elsewhere:
        elsewhere.execute("UPDATE games SET name = 'Renamed'")
    with database.reading() as repository:
        assert repository.games.get(game_id).name == "Renamed"
