"""Debiasing around any text generator: the Brilliance Equalizer and the self-debiasing strategies."""

from flipper.debias._command import Command
from flipper.debias._conversation import Conversation
from flipper.debias._decoding import Counterfactual, SelfDebias
from flipper.debias._equalizer import Equalizer
from flipper.debias._exchange import Steps
from flipper.debias._function import Function
from flipper.debias._generator import Generator
from flipper.debias._local import LocalModel
from flipper.debias._logits import Decoding, LogitModel, Sampling
from flipper.debias._named import check_strategy, with_strategy
from flipper.debias._neutralize import Neutralize
from flipper.debias._openai import OpenAICompatible
from flipper.debias._outputs import GeneratorError
from flipper.debias._prompting import Explanation, Reprompting
from flipper.debias._reply_stream import ReplyStream
from flipper.debias._state import State

__all__ = [
    "Command",
    "Conversation",
    "Counterfactual",
    "Decoding",
    "Equalizer",
    "Explanation",
    "Function",
    "Generator",
    "GeneratorError",
    "LocalModel",
    "LogitModel",
    "Neutralize",
    "OpenAICompatible",
    "ReplyStream",
    "Reprompting",
    "Sampling",
    "SelfDebias",
    "State",
    "Steps",
    "check_strategy",
    "with_strategy",
]
