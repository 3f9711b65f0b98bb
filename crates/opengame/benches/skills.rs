//! `cargo bench -p opengame --bench skills`: `check` after an edit, with the seed rules and with 1,000 learned ones.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

const RUNS: usize = 15;
const RULES: usize = 1000;

fn main() {
    let dir = tempfile::tempdir().expect("a folder");
    let dir = dir.path();
    let prompt = "A knight jumps through a castle, collects gems and avoids bats";
    timed(dir, "seed", &["new", prompt, "--out", "game", "--offline", "--seed", "1"]);
    let level = dir.join("game/src/level.ts");
    let source = std::fs::read_to_string(&level).expect("the level");

    // A rule is compiled and run only if a file holds its keyword, so each store has another share of such rules.
    let stores = [("seed", None), ("idle", Some(0)), ("some", Some(50)), ("all", Some(RULES))];
    for (home, woken) in stores {
        (0..RULES).filter(|_| woken.is_some()).for_each(|at| write_rule(&dir.join(home), at, Some(at) < woken));
    }
    let mut times = stores.map(|_| Vec::new());
    for run in 0..RUNS {
        for (times, (home, _)) in times.iter_mut().zip(stores) {
            std::fs::write(&level, format!("{source}export const {home} = {run};\n")).expect("an edit");
            times.push(timed(dir, home, &["check", "game"]));
        }
    }
    let medians = times.map(|mut times| *times.select_nth_unstable_by(RUNS / 2, f64::total_cmp).1);
    for (median, (_, woken)) in medians.iter().zip(stores) {
        let rules =
            woken.map_or("the seed rules".into(), |it| format!("{RULES} more, {it} with a keyword in the game"));
        println!("{rules}: {median:.3} s, {:.2} times the seed's", median / medians[0]);
    }
}

fn write_rule(home: &Path, number: usize, is_woken: bool) {
    let keyword = if is_woken { "t.start(".into() } else { format!("gone{number}(") };
    let text = format!(
        "format: 1\nid: gone-{number}\nseverity: warning\nkeywords: [\"{keyword}\"]\ncause: It is gone.\n\
         message: Use fresh.\nrule:\n  pattern: $OWNER.gone{number}($VALUE)\nfix: $OWNER.fresh($VALUE)\n\
         bad:\n  - t.start().gone{number}(1);\ngood:\n  - t.start().fresh(1);\ntrial: |\n  \
         import {{ BaseLevel }} from \"@kit/core\";\n\n  export class Level extends BaseLevel {{\n    \
         onStart(): void {{\n      this.gone{number}(1);\n    }}\n  }}\n"
    );
    opengame_files::write_whole(&home.join(format!("skills/rules/gone-{number}.yml")), text.as_bytes())
        .expect("a rule");
}

/// Seconds.
fn timed(dir: &Path, home: &str, arguments: &[&str]) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_opengame"));
    let began = Instant::now();
    let output =
        command.args(arguments).current_dir(dir).env("OPENGAME_HOME", dir.join(home)).output().expect("opengame");
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && !said.contains("broken-rule"), "{said}");
    began.elapsed().as_secs_f64()
}
