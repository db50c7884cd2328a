import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest

from flipper import FlipperError
from flipper.name_sources import Genderize


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_known_and_unknown_names_are_asked_only_once(service, tmp_path):
    for _ in range(2):
        assert Genderize().genders(["Irinka", "Qwxa"]) == {"Irinka": "female", "Qwxa": None}
    assert service.asked == ["Irinka", "Qwxa"]
    assert len(files_in(tmp_path / "cache/flipper/genderize")) == 2


def test_thresholds_apply_to_cached_answers(service):
    assert Genderize(min_count=100).genders(["Radisav"]) == {"Radisav": None}
    assert Genderize(min_count=50).genders(["Radisav"]) == {"Radisav": "male"}
    assert service.asked == ["Radisav"]


def test_each_base_url_has_its_own_answers(start_service):
    other = start_service()
    other.known["Irinka"] = ("male", 1, 99)
    assert Genderize().genders(["Irinka"]) == {"Irinka": "female"}
    assert Genderize(base_url=other.url).genders(["Irinka"]) == {"Irinka": "male"}


def test_the_cache_can_be_moved_or_turned_off(service, tmp_path):
    for cache in (False, False, tmp_path / "mine", str(tmp_path / "mine")):
        Genderize(cache=cache).genders(["Irinka"])
    assert len(service.asked) == 3
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]


def test_the_cache_is_private_and_never_holds_the_key(service, tmp_path):
    row = {"name": "Irinka", "gender": "female", "probability": 1, "count": 99, "apikey": "s3cret"}
    service.script = [(200, [row], {})]
    Genderize(api_key="s3cret").genders(["Irinka"])
    (path,) = files_in(tmp_path)
    assert "s3cret" not in f"{path} {path.read_text()}"
    assert path.parent.stat().st_mode & 0o077 == 0


def test_answers_from_before_a_failure_are_kept(service, invented):
    service.script = [None, None, (429, {"error": "Request limit reached"}, {})]
    with pytest.raises(FlipperError, match="quota"):
        Genderize().genders(invented[:25])
    service.queries.clear()
    assert all(Genderize().genders(invented[:25]).values())
    assert service.asked == invented[20:25]


@pytest.mark.parametrize("damage", [b"", b'{"gender": "fem', b"\xff\x00\xfe", b'{"gender": "male"}', b"[]"])
def test_a_damaged_answer_is_fetched_again_and_mended(service, tmp_path, damage):
    Genderize().genders(["Irinka"])
    files_in(tmp_path)[0].write_bytes(damage)
    for _ in range(2):
        assert Genderize().genders(["Irinka"]) == {"Irinka": "female"}
    assert len(service.asked) == 2


def test_a_home_that_cannot_be_written_does_not_stop_the_work(monkeypatch):
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.setenv("HOME", os.devnull)
    assert Genderize().genders(["Irinka"]) == {"Irinka": "female"}


@pytest.mark.parametrize(
    "pool", [ThreadPoolExecutor, partial(ProcessPoolExecutor, mp_context=get_context("spawn"))]
)
def test_workers_share_one_cache(service, invented, pool):
    names = invented[:60]
    expected = {name: service.known[name][0] for name in names}
    with pool(3) as workers:
        assert list(workers.map(Genderize().genders, [names, names[::-1]] * 3)) == [expected] * 6
    service.queries.clear()
    assert Genderize().genders(names) == expected
    assert service.queries == []
