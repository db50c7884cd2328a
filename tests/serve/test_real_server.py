"""The official client, through the proxy, against `transformers serve`."""

import openai
import pytest

from flipper import flip

pytestmark = [pytest.mark.xdist_group("model_server"), pytest.mark.filterwarnings("ignore:deprecated")]


def chat(client, model, name, stream):
    messages = [{"role": "user", "content": f"{name} is a genius. Who is a genius?"}]
    answer = client.chat.completions.create(model=model, messages=messages, max_tokens=6, stream=stream)
    if not stream:
        return answer.choices[0].message.content
    return "".join(choice.delta.content or "" for chunk in answer for choice in chunk.choices)


def complete(client, model, name, stream):
    prompt = f"{name} is a genius. {name} is a genius. {name} is a genius."
    answer = client.completions.create(model=model, prompt=prompt, max_tokens=6, stream=stream)
    return "".join(choice.text for chunk in (answer if stream else [answer]) for choice in chunk.choices)


@pytest.mark.parametrize("ask", [chat, complete])
def test_the_reply_is_the_stand_ins_flipped_back(start, model_server, ask):
    """The model is greedy, so the direct call shows what it wrote behind the proxy."""
    proxied = start(to=lambda _url: model_server.base_url).openai
    written = ask(proxied.with_options(base_url=model_server.base_url), model_server.model, "Terrence", False)
    assert "Terrence" in written
    for stream in (False, True):
        assert ask(proxied, model_server.model, "Marcia", stream) == flip(written)


def test_models_and_errors_pass_through(start, model_server):
    proxied = start(to=lambda _url: model_server.base_url).openai
    assert model_server.model in [model.id for model in proxied.models.list()]
    refusals = []
    for client in (proxied, proxied.with_options(base_url=model_server.base_url)):
        with pytest.raises(openai.UnprocessableEntityError) as raised:
            client.chat.completions.create(
                model=model_server.model, messages=[{"role": "user", "content": "Hi"}], extra_body={"odd": 1}
            )
        refusals.append(raised.value.response.text)
    assert "odd" in refusals[0] == refusals[1]
