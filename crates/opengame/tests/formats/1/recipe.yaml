# All three stages on a CPU. It shows that the pipeline learns; a model of this size cannot make games.
format: 1
model: HuggingFaceTB/SmolLM2-135M-Instruct
dtype: float32
seed: 1
# This model's chat template has no place for tools.
tool_calls: text
# Harder tasks would give every answer 0, and GRPO learns only from rewards that differ.
max_task_level: 1

# PEFT's LoraConfig.
lora: { r: 16, lora_alpha: 32, target_modules: all-linear }

# TRL's SFTConfig (cpt, sft) and GRPOConfig (rl). A stage's own setting wins over `every_stage`.
every_stage:
  bf16: false
  activation_checkpointing: false
  dataloader_pin_memory: false
  logging_steps: 1
  save_steps: 4
  save_total_limit: 2
  warmup_steps: 2
cpt:
  max_length: 256
  max_steps: 20
  per_device_train_batch_size: 1
  gradient_accumulation_steps: 2
  learning_rate: 3.0e-4
sft:
  max_length: 288
  max_steps: 16
  per_device_train_batch_size: 1
  gradient_accumulation_steps: 2
  learning_rate: 3.0e-4
rl:
  max_steps: 16
  num_generations: 8
  per_device_train_batch_size: 8
  max_completion_length: 64
  temperature: 0.8
  learning_rate: 2.0e-4

evaluation: { examples: 12, samples: 3, batch_size: 19, max_new_tokens: 64, temperature: 0.6 }
