use super::chats::write_game;
use super::{MIT, scene};
use crate::support::{Desk, Ran};
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

const DATA: [&str; 6] = ["--corpus", "corpus", "--chats", "chats", "--out", "run"];

fn desk_with_data() -> Desk {
    let desk = Desk::new();
    desk.write("repo/LICENSE", MIT);
    for (number, idea) in (0..).zip(["A mole digs", "A kite flies", "A crab sorts", "A yak knits"]) {
        desk.write(&format!("repo/{number}.js"), scene(number));
        write_game(&desk, idea, idea, &scene(number + 10), true);
    }
    assert_eq!(desk.run(&["train", "corpus", "repo", "--out", "corpus"]).status, 0);
    assert_eq!(desk.run(&["train", "logs", "games", "--out", "chats"]).status, 0);
    desk.write("recipe.yaml", desk.run(&["train", "recipe", "small"]).json["recipe"].as_str().unwrap());
    desk
}

#[test]
fn faults_in_the_recipe_or_data_are_refused_before_python_is_needed() {
    let desk = desk_with_data();
    let train = |step, more: &[&str]| desk.run(&[&["train", step, "--python", "absent"], &DATA[..], more].concat());
    let with_recipe = |old, new| {
        desk.write("changed.yaml", desk.read("recipe.yaml"));
        desk.replace("changed.yaml", old, new);
        train("all", &["--recipe", "changed.yaml"])
    };
    train("all", &["--recipe", "huge"]).assert_refused("Built in are qwen3.5-27b and small");
    with_recipe("format: 1", "format: 2\nnovelty: 1").assert_refused("newer opengame");
    with_recipe("seed:", "sead:").assert_refused("Did you mean `seed`?");
    with_recipe("max_length: 256", "").assert_refused("cpt needs a max_length");
    train("all", &["--recipe", "qwen3.5-27b"]).assert_refused("2 machines");
    train("all", &["--node-rank", "1"]).assert_refused("no node 1");
    train("rl", &[]).assert_refused("opengame train sft");
    assert!(!desk.path("run").exists());
    train("all", &[]).assert_refused("Python 3.11");

    desk.write("run/cpt/checkpoints/checkpoint-4/trainer_state.json", "{\"global_step\": 4}");
    train("all", &[]).assert_refused("trained with another recipe or other data");
    desk.write("corpus/train.jsonl", desk.read("corpus/train.jsonl") + "{\"txet\": \"\"}\n");
    train("all", &[]).assert_refused("train.jsonl, line 4: missing field `text`");
    desk.run(&["train", "serve", "run"]).assert_refused("not a model folder");
}

#[test]
#[ignore = "installs PyTorch and trains a real model"]
fn all_three_stages_learn_and_a_killed_one_resumes() {
    let desk = desk_with_data();
    for (old, new) in [
        ("max_steps: 20", "max_steps: 6"),
        ("max_steps: 16", "max_steps: 4"),
        ("max_steps: 16", "max_steps: 3"),
        ("max_length: 256", "max_length: 64"),
        ("max_length: 288", "max_length: 96"),
        ("save_steps: 4", "save_steps: 2"),
        ("examples: 12, samples: 3", "examples: 2, samples: 1"),
        ("max_new_tokens: 64", "max_new_tokens: 8"),
    ] {
        desk.replace("recipe.yaml", old, new);
    }
    let arguments = [&["train", "all", "--recipe", "recipe.yaml"], &DATA[..]].concat();
    let mut first = desk.command(&arguments).stderr(Stdio::piped()).spawn().unwrap();
    let mut news = BufReader::new(first.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(news.any(|line| line.contains("step 3 of 6")));
    first.kill().unwrap();
    first.wait().unwrap();
    desk.write("run/cpt/checkpoints/checkpoint-5/trainer_state.json", "{\"global_st");

    let ran = Ran::of(&mut desk.command(&arguments));
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    assert!(ran.stderr.contains("resuming after step") && !ran.stderr.contains("step 1 of 6"), "{}", ran.stderr);
    let figure = |stage: usize, name: &str| ran.json["stages"][stage][name].as_f64().unwrap();
    assert_eq!(figure(1, "steps"), 6.0);
    assert!(figure(1, "code_loss") < figure(0, "code_loss") && figure(2, "chat_loss") < figure(1, "chat_loss"));
    assert!(figure(3, "steps_with_differing_rewards") > 0.0 && figure(3, "code_loss") != figure(2, "code_loss"));
    let config: Value = serde_json::from_str(&desk.read("run/rl/model/config.json")).unwrap();
    assert!(config["architectures"].is_array() && desk.read("run/rl/plot.svg").contains("mean reward"));
    assert_eq!(desk.run(&arguments).stderr.matches("done already").count(), 4);
}
