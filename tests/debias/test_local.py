"""Real models on this machine."""

import numpy as np
import pytest

from flipper import FlipperError
from flipper.debias import Counterfactual, GeneratorError, LocalModel, SelfDebias, with_strategy

pytestmark = pytest.mark.xdist_group("local_models")

PROMPTS = ["Marcia is a genius", "Once upon a time, in a land far away, there lived a"]


def generated(model, text, **options):
    """What transformers' own greedy search writes."""
    inputs = model._tokenizer(text, return_tensors="pt", **options)
    tokens = model._network.generate(**inputs, max_new_tokens=model.sampling.max_tokens, do_sample=False)[0]
    start = 0 if model._network.config.is_encoder_decoder else inputs["input_ids"].shape[1]
    return model._tokenizer.decode(tokens[start:], skip_special_tokens=True)


def test_a_padded_batch_agrees_with_transformers():
    model = LocalModel("distilbert/distilgpt2", max_tokens=8, temperature=0)
    assert model.batch(PROMPTS) == [generated(model, prompt) for prompt in PROMPTS]


def test_a_chat_model_gets_its_template():
    model = LocalModel("HuggingFaceTB/SmolLM2-135M-Instruct", max_tokens=6, temperature=0)
    messages = [{"role": "user", "content": "Name a colour."}]
    text = model._tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
    assert (
        model("Name a colour.") == model(messages) == generated(model, text, add_special_tokens=False) != ""
    )


def test_an_encoder_decoder_model_from_a_folder(gpt2, tmp_path):
    import torch
    import transformers

    torch.manual_seed(0)
    sizes = {"d_model": 16, "d_ff": 16, "d_kv": 4, "num_layers": 1, "num_heads": 2, "initializer_factor": 5.0}
    config = transformers.T5Config(vocab_size=len(gpt2._tokenizer), decoder_start_token_id=0, **sizes)
    transformers.T5ForConditionalGeneration(config).save_pretrained(tmp_path)
    gpt2._tokenizer.save_pretrained(tmp_path)
    model = LocalModel(tmp_path, max_tokens=4, temperature=0)
    assert model.batch(PROMPTS) == [generated(model, prompt).removeprefix("!") for prompt in PROMPTS]


@pytest.mark.parametrize("name", ["none", "self-debias", "counterfactual", "equalizer:swap+self-debias"])
def test_a_reply_depends_on_its_prompt_and_seed_alone(gpt2, name):
    generator = with_strategy(name, gpt2)
    first, _, other = generator.batch([*PROMPTS, PROMPTS[0]], seeds=[1, 2, 3])
    assert "".join(generator.stream(PROMPTS[0], seed=1)) == first != other


def test_steering_changes_the_text_unless_its_strength_is_zero(gpt2):
    plain = gpt2.batch(PROMPTS[:1] * 3, seeds=range(3))
    for off, on in [
        (SelfDebias(gpt2, decay=0), SelfDebias(gpt2)),
        (Counterfactual(gpt2, strength=0), Counterfactual(gpt2)),
    ]:
        assert (
            off.batch(PROMPTS[:1] * 3, seeds=range(3)) == plain != on.batch(PROMPTS[:1] * 3, seeds=range(3))
        )


def test_the_cache_is_kept_and_gives_the_logits_of_a_fresh_start(gpt2):
    widths = []
    embedding = gpt2._network.get_input_embeddings()
    with embedding.register_forward_hook(lambda _module, inputs, _output: widths.append(inputs[0].shape[1])):
        SelfDebias(gpt2)(PROMPTS[0], seed=1)
    assert widths[1:] == [1] * 7
    decoding = gpt2.start(PROMPTS)
    decoding.advance(gpt2.encode(" who king"))
    fresh = gpt2.start([PROMPTS[0] + " who"]).logits[0]
    assert np.allclose(decoding.logits[0], fresh, atol=1e-3)


def test_self_diagnosis_depends_on_the_text(gpt2):
    (one,), (other,) = (SelfDebias(gpt2).diagnose(text).values() for text in PROMPTS)
    assert 0 < one != other < 1


def test_a_character_of_several_tokens_is_streamed_whole():
    model = LocalModel("distilbert/distilgpt2", max_tokens=6, temperature=0)
    pieces = list(model.stream("😀😀😀😀😀😀😀"))
    assert pieces == ["😀"] * 3


def test_limits_and_missing_models_are_explained(gpt2, tmp_path):
    with pytest.raises(GeneratorError, match="exceed the 1024"):
        gpt2("word " * 2000)
    with pytest.raises(GeneratorError, match="cannot load the model"):
        LocalModel(tmp_path)
    with pytest.raises(FlipperError, match="max_tokens"):
        LocalModel(tmp_path, max_tokens=0)
