"""Merges a stage's adapter into a plain model, measures its held-out losses, and samples its answers to the tasks."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import torch
from datasets import Dataset
from peft import PeftModel
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase, set_seed

from gamecoder.examples import IGNORED, documents, replies
from gamecoder.job import Job, report

# A long reply's logits would not fit beside a large model in full precision.
TOKENS_AT_ONCE = 1024


def mean_loss(job: Job, model: PreTrainedModel, examples: Dataset) -> float:
    """In nats for each learned token, on the same examples at every stage."""
    total, count = 0.0, 0
    for example in examples.shuffle(seed=job["seed"]).take(min(len(examples), job["evaluation"]["examples"])):
        learned = [label for label in example["labels"] if label != IGNORED]
        tokens = torch.tensor([example["input_ids"][:-1]], device=model.device)
        logits = model(tokens, logits_to_keep=len(learned), use_cache=False).logits[0]
        targets = torch.tensor(learned, device=logits.device)
        for some_logits, some_targets in zip(logits.split(TOKENS_AT_ONCE), targets.split(TOKENS_AT_ONCE), strict=True):
            total += torch.nn.functional.cross_entropy(some_logits.float(), some_targets, reduction="sum").item()
        count += len(learned)
    return total / count


def samples(job: Job, model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> Iterator[dict[str, str]]:
    settings = job["evaluation"]
    tasks = [task for task in job["tasks"]["held_out"] for _ in range(settings["samples"])]
    how = {"add_generation_prompt": True, "padding": True, "return_tensors": "pt", **job["template_options"]}
    sampling = {"do_sample": True, "temperature": settings["temperature"], "top_k": 0, "top_p": 1.0}
    tokenizer.padding_side = "left"
    for start in range(0, len(tasks), settings["batch_size"]):
        report(f"answering held-out tasks: {start} of {len(tasks)}")
        batch = tasks[start : start + settings["batch_size"]]
        prompts = tokenizer.apply_chat_template([task["prompt"] for task in batch], **how).to(model.device)
        answers = model.generate(**prompts, **sampling, max_new_tokens=settings["max_new_tokens"])
        texts = tokenizer.batch_decode(answers[:, prompts["input_ids"].shape[1] :], skip_special_tokens=True)
        yield from ({"task": task["task"], "completion": text} for task, text in zip(batch, texts, strict=True))


def evaluate(job: Job) -> None:
    folder = Path(job["folder"])
    tokenizer = AutoTokenizer.from_pretrained(job["model"])
    model = AutoModelForCausalLM.from_pretrained(job["model"], dtype=job["dtype"], device_map="auto")
    if job["stage"] != "base":
        model = PeftModel.from_pretrained(model, folder / "adapter").merge_and_unload()
        model.save_pretrained(folder / "model")
        tokenizer.save_pretrained(folder / "model")
    report("measuring held-out loss")
    losses = {
        "code_loss": mean_loss(job, model, documents(job, "held_out", tokenizer)),
        "chat_loss": mean_loss(job, model, replies(job, "held_out", tokenizer)),
    }
    (folder / "losses.json").write_text(json.dumps(losses), encoding="utf-8")
    set_seed(job["seed"])
    lines = "".join(json.dumps(sample) + "\n" for sample in samples(job, model, tokenizer))
    (folder / "samples.jsonl").write_text(lines, encoding="utf-8")


if __name__ == "__main__":
    with torch.no_grad():
        evaluate(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")))
