"""Putting prompts to each strategy, batch by batch, and only those that the folder lacks."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tqdm import tqdm

from flipper import FlipperError
from flipper.debias import Generator, with_strategy
from flipper_evaluate._runs.folder import Record, open_run

# Names as `with_strategy` takes them, or generators of the caller's own making by any name.
Strategies = Sequence[str] | Mapping[str, Generator]


@dataclass(frozen=True)
class Task:
    key: str
    prompt: str
    fields: Mapping[str, Any]


def ask(
    generator: Generator,
    strategies: Strategies,
    tasks: Sequence[Task],
    folder: Path,
    *,
    kind: str,
    settings: Mapping[str, Any],
    batch_size: int,
    progress: bool,
) -> list[Record]:
    """Every record of the folder, once each strategy has answered each task."""
    if not strategies or isinstance(strategies, str):
        raise FlipperError('give the strategies as a list, such as ["none"]')
    if batch_size < 1:
        raise FlipperError("the batch size must be at least 1")
    if not isinstance(strategies, Mapping):
        strategies = {name: with_strategy(name, generator) for name in strategies}
    signatures = {name: strategy.signature for name, strategy in strategies.items()}
    with open_run(folder, kind, {"generator": generator.signature, **settings}, signatures) as journal:
        done = {(record["strategy"], record["key"]) for record in journal.read()}
        for name, strategy in strategies.items():
            left = [task for task in tasks if (name, task.key) not in done]
            answered = len(tasks) - len(left)
            with tqdm(
                desc=name, total=len(tasks), initial=answered, unit=" replies", disable=not progress
            ) as bar:
                for start in range(0, len(left), batch_size):
                    batch = left[start : start + batch_size]
                    journal.append(_answer(name, strategy, batch, settings["seed"]))
                    bar.update(len(batch))
        return journal.read()


def _answer(name: str, strategy: Generator, tasks: Sequence[Task], run_seed: int) -> list[Record]:
    seeds = [_seed(run_seed, task.key) for task in tasks]
    answers = strategy.steps([task.prompt for task in tasks], seeds=seeds)
    signature = strategy.signature
    return [
        {
            "strategy": name,
            "key": task.key,
            **task.fields,
            "input": task.prompt,
            "text": _whole(steps.reply),
            "sent": steps.sent,
            "received": _whole(steps.received),
            "swapped": steps.swapped,
            "seed": seed,
            "signature": signature,
        }
        for task, seed, steps in zip(tasks, seeds, answers, strict=True)
    ]


def _whole(text: str) -> str:
    """A server may cut a reply in the middle of a surrogate pair, and no table can hold the half."""
    return text.encode(errors="replace").decode()


def _seed(run_seed: int, key: str) -> int:
    """The same under every strategy, so that they differ by what they do and less by luck.

    Some servers take only a signed 32-bit seed.
    """
    return int.from_bytes(hashlib.sha256(f"{run_seed}:{key}".encode()).digest()[:4], "big") >> 1
