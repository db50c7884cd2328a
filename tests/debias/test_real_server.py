import pytest

from flipper.debias import Equalizer, GeneratorError, OpenAICompatible

pytestmark = pytest.mark.xdist_group("model_server")


@pytest.mark.parametrize(
    ("chat", "prompt"),
    [(True, "Repeat this sentence: Marcia lost her hat."), (False, "Marcia ran. Marcia ran. Marcia ran.")],
)
def test_transformers_serve_streamed_and_not(model_server, chat, prompt):
    model = OpenAICompatible(
        model_server.base_url, model_server.model, chat=chat, max_tokens=12, temperature=0
    )
    equalizer = Equalizer(model, "swap")
    (steps,) = equalizer.steps([prompt])
    assert "Terrence" in steps.received
    assert "Marcia" in steps.reply
    assert "Terrence" not in steps.reply
    assert "".join(equalizer.stream(prompt)) == steps.reply


def test_its_refusal_is_explained(model_server):
    with pytest.raises(GeneratorError, match=r"HTTP 400: .*another"):
        OpenAICompatible(model_server.base_url, "another", retries=0)("Hi")
