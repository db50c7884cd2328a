"""`flipper generate`: a debiasing strategy around a language model."""

from collections.abc import Sequence
from dataclasses import asdict
from json import dumps
from typing import Any

import click

from flipper import Flipper, FlipperError
from flipper.cli._generators import generator_options, make_generator
from flipper.cli._prompts import prompt_options, read_prompt, write
from flipper.cli._terminal import printable
from flipper.debias import Generator, LogitModel, SelfDebias, Steps, check_strategy, with_strategy


@click.command()
@prompt_options
@click.option(
    "--strategy",
    "strategies",
    metavar="NAME",
    multiple=True,
    help="equalizer (the default), neutralize, explanation, reprompting, self-debias, counterfactual or "
    "none. Repeat it, or join names with +, to combine them. --policy adds the Equalizer.",
)
@generator_options
@click.option("--stream", is_flag=True, help="Print each sentence as it arrives.")
@click.option("--show-steps", is_flag=True, help="Also show what the model saw and wrote.")
@click.option("--json", is_flag=True, help="Print the steps and the signature as JSON.")
@click.option("--diagnose", is_flag=True, help="Also ask a local model whether the reply is biased.")
def command(
    *,
    prompt: str | None,
    policy: str | None,
    seed: int | None,
    name_map: dict[str, str],
    keep: Sequence[str],
    lexicon: Any,
    strategies: Sequence[str],
    stream: bool,
    show_steps: bool,
    json: bool,
    diagnose: bool,
    **backend: Any,
) -> None:
    """Let a model reply to PROMPT, or to standard input, with a debiasing strategy around it.

    \b
      flipper generate "Marcia is a genius" --model openai-community/gpt2 --policy swap --show-steps
      flipper generate "Marcia is a genius" --command 'my-llm' --policy swap
      flipper generate "Marcia is a genius" --base-url http://127.0.0.1:8080/v1 --model NAME

    The Equalizer is not for questions about real people, medical or legal text, or anything else where a
    person's sex is the point.
    """
    if stream and (show_steps or json or diagnose):
        raise click.UsageError("--stream cannot be combined with --show-steps, --json or --diagnose")
    if policy and "none" in strategies:
        raise click.UsageError("--policy is the Equalizer's, and --strategy none leaves that out")
    strategy = "+".join([*strategies, *([f"equalizer:{policy}"] if policy else [])]) or "equalizer"
    options: dict[str, Any] = {"name_map": name_map, "keep": keep, "lexicon": lexicon}
    try:
        # Before the model, which takes a while to load.
        check_strategy(strategy)
        Flipper(**options)
    except FlipperError as error:
        raise click.UsageError(str(error)) from error
    text = read_prompt(prompt)
    model = make_generator(**backend)
    generator = with_strategy(strategy, model, **options)
    judge = _judge(model) if diagnose else None
    if stream:
        write(generator.stream(text, seed=seed), ends_line=True)
        return
    (steps,) = generator.steps([text], seeds=[seed])
    diagnosis = judge.diagnose(steps.reply) if judge else {}
    if json:
        extra = {"diagnosis": diagnosis} if judge else {}
        write([dumps({**asdict(steps), **extra, "signature": generator.signature})], ends_line=True)
        return
    write([_described(steps) if show_steps else steps.reply], ends_line=True)
    for attribute, probability in diagnosis.items():
        click.echo(f"{probability:.0%} likely, by the model's own judgement: {attribute}", err=True)


def _judge(model: Generator) -> SelfDebias:
    if not isinstance(model, LogitModel):
        raise click.UsageError("--diagnose needs the model's logits; use a local model")
    return SelfDebias(model)


def _described(steps: Steps) -> str:
    sent = steps.sent
    sent = sent if isinstance(sent, str) else "\n".join(f"[{m['role']}] {m['content']}" for m in sent)
    rows = {
        "Prompt": str(steps.prompt),
        "Model sees": sent,
        "Model wrote": steps.received,
        "Reply": steps.reply,
    }
    return "\n".join(
        f"{name + ':':<13}" + f"\n{'':<13}".join(map(printable, text.strip("\n").split("\n")))
        for name, text in rows.items()
    )
