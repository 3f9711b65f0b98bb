"""What `opengame train` asks for. crates/train/src/run/job.rs writes it."""

from typing import Any, Literal, TypedDict

Split = Literal["train", "held_out"]
Stage = Literal["base", "cpt", "sft", "rl"]


class Source(TypedDict):
    files: dict[Split, str]
    max_length: int


class Task(TypedDict):
    task: str
    prompt: list[dict[str, str]]


class Evaluation(TypedDict):
    examples: int
    samples: int
    batch_size: int
    max_new_tokens: int
    temperature: float


class Job(TypedDict):
    stage: Stage
    # The hub name or folder of the model that the stage starts from.
    model: str
    folder: str
    cache: str
    checkpoint: str | None
    seed: int
    dtype: str
    template_options: dict[str, Any]
    lora: dict[str, Any]
    # For TRL's SFTConfig or GRPOConfig.
    arguments: dict[str, Any]
    corpus: Source
    chats: Source
    tasks: dict[Split, list[Task]]
    evaluation: Evaluation
    reward_command: list[str]


def report(text: str) -> None:
    """Shows a line to the user. All other output goes only to the stage's log."""
    print(f"\nprogress: {text}", flush=True)
