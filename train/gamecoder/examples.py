"""Turns documents and conversations into token sequences that fit the recipe's context."""

import json
from collections.abc import Iterator
from os.path import commonprefix
from pathlib import Path
from typing import Any

from datasets import Dataset
from transformers import PreTrainedTokenizerBase

from .job import Job, Split

IGNORED = -100
# Far more than a token of code holds. Text beyond it could not fit, so it is not tokenised.
CHARACTERS_PER_TOKEN = 16

Example = dict[str, list[int]]


def rows(file: str) -> Iterator[dict[str, Any]]:
    with Path(file).open(encoding="utf-8-sig") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def encode(tokenizer: PreTrainedTokenizerBase, text: str) -> list[int]:
    return list(tokenizer.encode(text, add_special_tokens=False, verbose=False))


def pieces(file: str, tokenizer: PreTrainedTokenizerBase, max_length: int) -> Iterator[Example]:
    for row in rows(file):
        tokens = [*encode(tokenizer, row["text"]), tokenizer.eos_token_id]
        # A last piece of one token would have nothing to predict.
        for start in range(0, len(tokens) - 1, max_length):
            piece = tokens[start : start + max_length]
            yield {"input_ids": piece, "labels": [IGNORED, *piece[1:]]}


def shortened(tokenizer: PreTrainedTokenizerBase, prompt: str, room: int) -> list[int]:
    """Drops the middle: the instructions are at the start, and what the reply answers is at the end."""
    reach = room * CHARACTERS_PER_TOKEN
    tokens = encode(tokenizer, prompt if len(prompt) <= 2 * reach else prompt[:reach] + prompt[-reach:])
    head = room // 3
    return tokens if len(tokens) <= room else tokens[:head] + tokens[head - room :]


def turns(file: str, tokenizer: PreTrainedTokenizerBase, max_length: int, options: dict[str, Any]) -> Iterator[Example]:
    """An example for each reply, in which only the reply is learned. It may take two thirds of the context."""
    for row in rows(file):
        messages, how = row["messages"], {"tools": row.get("tools") or None, "tokenize": False, **options}
        for index in (index for index, message in enumerate(messages) if message["role"] == "assistant"):
            asked = tokenizer.apply_chat_template(messages[:index], add_generation_prompt=True, **how)
            answered = tokenizer.apply_chat_template(messages[: index + 1], **how)
            prompt = commonprefix([asked, answered])  # noqa: RUF071 - these are texts, not paths
            reply = encode(tokenizer, answered[len(prompt) :])
            context = shortened(tokenizer, prompt, max(max_length // 3, max_length - len(reply)))
            reply = reply[: max_length - len(context)]
            yield {"input_ids": context + reply, "labels": [IGNORED] * len(context) + reply}


def documents(job: Job, split: Split, tokenizer: PreTrainedTokenizerBase) -> Dataset:
    source = job["corpus"]
    arguments = {"file": source["files"][split], "tokenizer": tokenizer, "max_length": source["max_length"]}
    return Dataset.from_generator(pieces, gen_kwargs=arguments, cache_dir=job["cache"])


def replies(job: Job, split: Split, tokenizer: PreTrainedTokenizerBase) -> Dataset:
    source = job["chats"]
    arguments = {"file": source["files"][split], "tokenizer": tokenizer, "max_length": source["max_length"]}
    arguments["options"] = job["template_options"]
    return Dataset.from_generator(turns, gen_kwargs=arguments, cache_dir=job["cache"])
