//! Times OpenGame-Bench's scoring, without a judge, on the offline designer's games for the development split.
//!
//! `cargo bench --bench scoring`

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const TARGET_SECONDS: f64 = 3.0;

fn bench(folder: &Path, arguments: &str) -> serde_json::Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_opengame"));
    command.current_dir(folder).env("OPENGAME_HOME", folder).stderr(Stdio::inherit());
    let output = command.args(["bench", "--json"]).args(arguments.split(' ')).output().expect("opengame starts");
    assert!(output.status.success(), "bench {arguments} failed");
    serde_json::from_slice(&output.stdout).expect("it answers in JSON")
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let first = bench(folder.path(), "run --offline --split dev --seeds 1 --out results");
    for jobs in [1, 2] {
        let began = Instant::now();
        let again = bench(folder.path(), &format!("score results --again --jobs {jobs}"));
        let runs = again["systems"][0]["runs"].as_array().expect("a list of runs");
        let each = began.elapsed().as_secs_f64() / runs.len() as f64;
        let slowest = runs.iter().filter_map(|run| run["played"]["seconds"].as_f64()).fold(0.0, f64::max);
        let before = first["systems"][0]["runs"].as_array().into_iter().flatten();
        let same = runs.iter().zip(before).filter(|(run, before)| run["scores"] == before["scores"]).count();
        println!(
            "--jobs {jobs}: {each:.2} s a game (target {TARGET_SECONDS}), the slowest {slowest:.2} s; \
             {same} of {} scored as before",
            runs.len()
        );
    }
}
