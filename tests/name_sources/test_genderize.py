import logging
import pickle
import socket

import pytest

from flipper import Flipper, FlipperError
from flipper.name_sources import Genderize

KEY = "s3cret/key+1"
IRINKA = {"name": "Irinka", "gender": "female", "probability": 0.99, "count": 800}


def failure(source):
    with pytest.raises(FlipperError) as caught:
        source.genders(["Irinka"])
    assert (caught.value.__cause__, caught.value.__context__) == (None, None)
    (line,) = str(caught.value).splitlines()
    assert "s3cret" not in line
    return line


def test_each_name_is_asked_once_in_batches_of_ten(service, invented):
    genders = Genderize().genders([*invented[:24], "Qwxa", invented[0]])
    assert genders == {**{name: service.known[name][0] for name in invented[:24]}, "Qwxa": None}
    assert [len(query["name[]"]) for query in service.queries] == [10, 10, 5]


def test_accents_are_sent_composed(service):
    service.known["Zübeyda"] = ("female", 1, 99)
    assert Genderize().genders(["Zu\u0308beyda"]) == {"Zu\u0308beyda": "female"}


@pytest.mark.parametrize(
    ("probability", "count", "expected"), [(0.9, 10, "male"), (0.89, 500, None), (1.0, 9, None)]
)
def test_an_answer_must_reach_both_thresholds(service, probability, count, expected):
    service.known["Radisav"] = ("male", probability, count)
    assert Genderize().genders(["Radisav"]) == {"Radisav": expected}


def test_the_key_comes_from_the_argument_or_else_the_environment(service, monkeypatch):
    Genderize(cache=False).genders(["Irinka"])
    monkeypatch.setenv("GENDERIZE_API_KEY", f"{KEY}\n")
    Genderize(cache=False).genders(["Irinka"])
    Genderize(cache=False, api_key="other").genders(["Irinka"])
    assert [query.get("apikey") for query in service.queries] == [None, [KEY], ["other"]]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((401, {"error": f"Invalid API key {KEY}"}, {}), "key was refused (HTTP 401: 'Invalid API key ***')"),
        ((402, {"error": "Subscription is not active"}, {}), "renew it"),
        ((422, {"error": "Bad\nquery apikey=s3cret%2Fkey%2B1"}, {}), "rejected (HTTP 422: 'Bad\\nquery"),
        ((429, {"error": "Request limit reached"}, {"X-Rate-Limit-Reset": 3700}), "3700 seconds (1:01:40)"),
        ((429, {}, {"X-Rate-Reset": 60}), "in 60 seconds"),
        ((429, {}, {"Retry-After": 86400}), "in 86400 seconds"),
        ((429, b"", {"X-Rate-Limit-Reset": "soon"}), "used up (HTTP 429); try again later"),
        ((404, b"<html>", {}), "(HTTP 404); check the base URL"),
        ((200, b"[{", {"Content-Length": 100}), "cut short"),
        ("hang up", "no connection, or it broke"),
    ],
)
def test_a_refusal_is_one_line_without_the_key_and_is_not_retried(service, reply, message):
    service.script = [reply]
    assert message in failure(Genderize(api_key=KEY))
    assert len(service.queries) == 1


def test_a_missing_key_is_told_from_a_wrong_one(service):
    service.script = [(401, {"error": "Missing API key"}, {})]
    assert "set GENDERIZE_API_KEY" in failure(Genderize())


@pytest.mark.parametrize(
    "body",
    [
        b"<html>",
        b"\xff\xfe\xfd",
        None,
        [],
        ["female"],
        [IRINKA, IRINKA],
        [{**IRINKA, "name": "Radisav"}],
        [{**IRINKA, "gender": "f"}],
        [{**IRINKA, "probability": "0.99"}],
        [{**IRINKA, "probability": 99}],
        [{**IRINKA, "count": None}],
    ],
)
def test_a_malformed_answer_is_refused_and_not_cached(service, body):
    service.script = [(200, body, {})]
    assert "not a list of the names' genders" in failure(Genderize(api_key=KEY))
    assert Genderize().genders(["Irinka"]) == {"Irinka": "female"}


def test_a_server_error_is_tried_three_times(service):
    service.script = [(503, b"", {})] * 5
    assert "the service is failing (HTTP 503)" in failure(Genderize(api_key=KEY))
    assert len(service.queries) == 3
    assert Genderize().genders(["Irinka"]) == {"Irinka": "female"}


def test_a_silent_service_times_out(service):
    service.script = ["hang"]
    assert "no answer within 0.05 seconds" in failure(Genderize(api_key=KEY, timeout=0.05))


def test_no_connection_keeps_the_key_out_of_the_message_and_the_log(caplog):
    with socket.socket() as deaf, caplog.at_level(logging.DEBUG):
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert failure(Genderize(api_key=KEY, base_url=url)).startswith(f"genderize at {url}: no connection")
    assert "Irinka" in caplog.text
    assert "s3cret" not in caplog.text


def test_a_redirect_is_not_followed(service, start_service):
    elsewhere = start_service()
    service.script = [(307, b"", {"Location": f"{elsewhere.url}/?name[]=Irinka&apikey={KEY}"})]
    assert "redirects are not followed" in failure(Genderize(api_key=KEY))
    assert elsewhere.queries == []


def test_the_signature_has_the_settings_that_shape_the_output(service):
    flipper = Flipper(name_sources=[Genderize(api_key=KEY, min_probability=0.75, min_count=3)])
    assert flipper.signature.endswith(f"genderize {service.url} min_probability=0.75 min_count=3")
    assert "s3cret" not in flipper.signature + repr(flipper)


def test_sources_are_equal_by_settings_and_survive_pickling(service):
    source = Genderize(api_key=KEY, min_count=3)
    assert source == Genderize(api_key=KEY, min_count=3, base_url=f"{service.url}/") != Genderize(api_key=KEY)
    copy = pickle.loads(pickle.dumps(source))
    assert {copy} == {source}
    assert copy.genders(["Irinka"]) == {"Irinka": "female"}
    assert service.queries == [{"name[]": ["Irinka"], "apikey": [KEY]}]


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("timeout", 0, "timeout"),
        ("timeout", None, "timeout"),
        ("min_probability", 90, "probability"),
        ("min_probability", float("nan"), "probability"),
        ("min_count", -1, "count"),
        ("cache", 7, "cache"),
        ("api_key", b"s3cret", "key"),
        ("api_key", "s3cret\nkey", "key"),
        ("base_url", "", "base URL"),
        ("base_url", "127.0.0.1", "base URL"),
        ("base_url", "http://127.0.0.1/?apikey=s3cret", "base URL"),
        ("base_url", "http://me:s3cret@127.0.0.1", "base URL"),
    ],
)
def test_a_bad_setting_is_refused_without_quoting_a_secret(setting, value, cause):
    with pytest.raises(FlipperError, match=cause) as caught:
        Genderize(**{setting: value})
    assert "s3cret" not in str(caught.value)
