import sqlite3
from contextlib import closing

import pytest

from retrogames.storage import paths
from retrogames.storage.store import Record, Save, Store, number
from tests.storage.test_results import held

BEST = Record("game", "best", number, merge=max)
COUNT = Record("game", "count", number)


@pytest.fixture
def troubles():
    return []


@pytest.fixture
def store(troubles):
    return Store(on_trouble=troubles.append)


def saved(store, record, value):
    store[record] = value
    return store.save()


def keep(store, slot, log="log"):
    store.keep("game", slot, lambda: Save("puzzle", log))


def test_what_waits_to_be_saved_reads_like_what_has_been(store):
    store[COUNT.entry("b")], store[COUNT.entry("gone")] = 1, 2
    keep(store, "one")
    keep(store, "two")
    store.save()
    store[COUNT.entry("a")], store[COUNT.entry("b")], store[COUNT.entry("gone")] = 3, 4, None
    keep(store, "daily.today", "new")
    store.keep("game", "two", None)
    for _ in range(2):
        assert list(store.entries(COUNT).items()) == [("b", 4), ("a", 3)]
        assert store.count(COUNT) == 2
        assert (store.saved("game", "daily.today").log, store.saved("game", "two")) == ("new", None)
        assert store.latest_slot("game") == "daily.today"
        assert store.latest_slot("game", other_than="daily.*") == "one"
        store.save()


def test_a_copy_cannot_lower_a_record_and_sees_the_others_once_refreshed(store):
    assert store[BEST] is None
    saved(Store(), BEST, 87)
    saved(store, BEST, 3)
    assert Store()[BEST] == store[BEST] == 87
    saved(Store(), BEST, 90)
    store.refresh()
    assert store[BEST] == 90


def test_a_record_that_is_removed_starts_afresh(store):
    saved(store, BEST, 87)
    store[BEST] = None
    saved(store, BEST, 3)
    assert Store()[BEST] == 3


def test_the_newest_save_stays_so_when_the_clock_is_put_back(store, monkeypatch):
    keep(store, "one")
    store.save()
    monkeypatch.setattr("time.time", lambda: 1.0)
    keep(store, "two")
    store.save()
    assert Store().latest_slot("game") == "two"


@pytest.mark.parametrize("bad", ["", "[", '"9"', "-1", "1e999", "null", b"\xff"])
def test_a_bad_value_costs_only_itself(store, bad):
    store[COUNT.entry("bad")] = store[COUNT.entry("good")] = 1
    store.save()
    with closing(sqlite3.connect(paths.results_file())) as file, file:
        file.execute("UPDATE records SET value = ? WHERE key = 'count.bad'", [bad])
    assert (Store().entries(COUNT), Store()[COUNT.entry("bad")]) == ({"good": 1}, None)


def test_what_meets_a_locked_file_waits(store, troubles):
    saved(store, BEST, 1)
    store.file.be_patient(0.01)
    with held(paths.results_file()):
        assert not saved(store, BEST, 2)
        assert store[BEST] == 2
    assert (store.save(), Store()[BEST], len(troubles)) == (True, 2, 1)


DAMAGE = {
    "words": lambda path: path.write_bytes(b"words " * 999),
    "emptied": lambda path: path.write_bytes(b""),
    "deleted": lambda path: path.unlink(),
    "torn": lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(40_000, b"\xff")),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_file_is_restored_from_the_backup(store, troubles, kind):
    earlier = Store()
    saved(earlier, BEST, 1)
    saved(earlier, BEST, 87)
    earlier.file.back_up()  # as when a window closes
    DAMAGE[kind](paths.results_file())
    assert store[BEST] == 87
    assert ["backup" in trouble for trouble in troubles] == [True]
    assert paths.results_file().with_stem("results-unreadable-1").exists()


def test_damage_never_reaches_the_backup(store):
    saved(store, BEST, 87)
    saved(store, COUNT, 1)
    DAMAGE["torn"](paths.results_file())
    store.file.back_up()
    assert Store()[BEST] == 87


def test_a_long_sitting_is_backed_up_as_it_goes(store, monkeypatch):
    saved(store, BEST, 1)
    monkeypatch.setattr("retrogames.storage.database._BACKUP_SECONDS", -1)
    saved(store, BEST, 87)
    paths.results_file().unlink()
    assert Store()[BEST] == 87


def test_with_the_backup_damaged_too_both_are_kept_and_play_goes_on(store):
    saved(Store(), BEST, 87)
    file = paths.results_file()
    file.write_bytes(b"one " * 999)
    file.with_stem("results-backup").write_bytes(b"two " * 999)
    assert saved(store, BEST, 3) and Store()[BEST] == 3
    assert [f.read_bytes()[:3] for f in sorted(file.parent.glob("*unreadable*"))] == [
        b"one",
        b"two",
    ]
