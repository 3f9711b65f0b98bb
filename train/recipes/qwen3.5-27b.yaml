# NOT RUN. Two nodes of eight 80 GB GPUs; docs/training.md works out the memory.
# The paper gives no hyperparameters, so these are usual values for LoRA, and untuned.
format: 1
model: Qwen/Qwen3.5-27B
dtype: bfloat16
seed: 1
tool_calls: native
max_task_level: 3
# The data holds no reasoning.
template_options: { enable_thinking: false }

# accelerate's configuration file.
accelerate:
  compute_environment: LOCAL_MACHINE
  distributed_type: FSDP
  num_machines: 2
  num_processes: 16
  main_process_port: 29500
  rdzv_backend: static
  same_network: true
  mixed_precision: bf16
  use_cpu: false
  fsdp_config:
    fsdp_version: 2
    fsdp_auto_wrap_policy: TRANSFORMER_BASED_WRAP
    fsdp_transformer_layer_cls_to_wrap: Qwen3_5DecoderLayer
    fsdp_reshard_after_forward: true
    fsdp_cpu_ram_efficient_loading: true
    fsdp_state_dict_type: FULL_STATE_DICT

# PEFT's LoraConfig.
lora: { r: 64, lora_alpha: 128, target_modules: all-linear }

# TRL's SFTConfig (cpt, sft) and GRPOConfig (rl). A stage's own setting wins over `every_stage`.
every_stage:
  bf16: true
  activation_checkpointing: true
  logging_steps: 1
  save_steps: 50
  save_total_limit: 2
  warmup_steps: 0.03
  lr_scheduler_type: cosine
cpt:
  max_length: 8192
  num_train_epochs: 1
  per_device_train_batch_size: 1
  gradient_accumulation_steps: 8
  learning_rate: 1.0e-4
sft:
  max_length: 24576
  num_train_epochs: 2
  per_device_train_batch_size: 1
  gradient_accumulation_steps: 2
  learning_rate: 1.0e-4
rl:
  max_steps: 100
  num_generations: 8
  per_device_train_batch_size: 4
  gradient_accumulation_steps: 2
  max_completion_length: 1024
  temperature: 1.0
  learning_rate: 1.0e-5

evaluation: { examples: 200, samples: 8, batch_size: 32, max_new_tokens: 1024, temperature: 0.6 }
