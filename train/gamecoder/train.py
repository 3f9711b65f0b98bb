"""Trains one stage's LoRA adapter with TRL. Every process of `accelerate launch` runs this."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from datasets import Dataset
from peft import LoraConfig
from transformers import AutoModelForCausalLM, AutoTokenizer, TrainerCallback, TrainerState, set_seed
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

from gamecoder.examples import documents, replies
from gamecoder.job import Job, report


class Reporter(TrainerCallback):
    def on_log(self, _args: object, state: TrainerState, _control: object, logs: dict[str, float], **_: object) -> None:
        shown = [f"{name} {logs[name]:.3f}" for name in ("loss", "reward", "reward_std") if name in logs]
        if shown and state.is_local_process_zero:
            report(f"step {state.global_step} of {state.max_steps}: {', '.join(shown)}")


def rewards(command: list[str], completions: list[list[dict[str, str]]], task: list[str], **_: object) -> list[float]:
    pairs = zip(task, completions, strict=True)
    lines = "".join(json.dumps({"task": name, "completion": reply[-1]["content"]}) + "\n" for name, reply in pairs)
    with TemporaryDirectory() as folder:
        file = Path(folder) / "completions.jsonl"
        file.write_text(lines, encoding="utf-8")
        scored = subprocess.run([*command, file], stdout=subprocess.PIPE, check=True)
    return [float(reward) for reward in json.loads(scored.stdout)["rewards"]]


def train(job: Job) -> None:
    folder = Path(job["folder"])
    common = {"output_dir": str(folder / "checkpoints"), "seed": job["seed"], "report_to": "none", "disable_tqdm": True}
    # The configuration comes first: it starts the process group, which a sharded load needs.
    if job["stage"] == "rl":
        config = GRPOConfig(**common, chat_template_kwargs=job["template_options"], **job["arguments"])
    else:
        config = SFTConfig(**common, dataset_kwargs={"skip_prepare_dataset": True}, **job["arguments"])
    set_seed(job["seed"])
    tokenizer = AutoTokenizer.from_pretrained(job["model"])
    shared = {
        "model": AutoModelForCausalLM.from_pretrained(job["model"], dtype=job["dtype"]),
        "args": config,
        "processing_class": tokenizer,
        "peft_config": LoraConfig(task_type="CAUSAL_LM", **job["lora"]),
        "callbacks": [Reporter()],
    }
    if job["stage"] == "rl":
        tasks = Dataset.from_list(job["tasks"]["train"])
        trainer = GRPOTrainer(**shared, train_dataset=tasks, reward_funcs=partial(rewards, job["reward_command"]))
    else:
        examples = documents if job["stage"] == "cpt" else replies
        trainer = SFTTrainer(**shared, train_dataset=examples(job, "train", tokenizer))
    trainer.train(resume_from_checkpoint=job["checkpoint"])
    trainer.save_model(str(folder / "adapter"))
    # Last, since this file says that the stage's training is over.
    trainer.save_state()


if __name__ == "__main__":
    train(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")))
