//! The commands that look after what has been learned.

use crate::answer::Answer;
use crate::arguments::ModelOptions;
use crate::progress::Progress;
use anyhow::Result;
use clap::{Args, Subcommand};
use opengame_agent::{Agent, Examiner, Learned, Verifier};
use opengame_finding::Finding;
use opengame_model::Usage;
use opengame_skills::{Admitted, Export, Item, Listing};
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  opengame skills list\n  opengame skills export my-skills.yml\n  opengame skills import their-skills.yml"
)]
pub struct Options {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// List the rules, fixes, families and starters, built in and learned
    #[command(after_help = "Examples:\n  opengame skills list\n  opengame skills list --json")]
    List,
    /// Print one of them
    #[command(after_help = "Examples:\n  opengame skills show set-tint-fill\n  opengame skills show platformer")]
    Show {
        /// An id from the list; rules/ID or fixes/ID tells two of one id apart
        name: String,
    },
    /// Learn from a game now, as `new` and `edit` do when they end
    #[command(after_help = "Examples:\n  opengame skills learn squirrel --model openai:gpt-5")]
    Learn {
        /// The game's folder
        dir: PathBuf,
        #[command(flatten)]
        model: ModelOptions,
    },
    /// Remove something that was learned
    #[command(after_help = "Examples:\n  opengame skills forget rules/sorted-as-text")]
    Forget {
        /// An id from the list; a family takes its starters with it
        name: String,
    },
    /// Write all that was learned to one file, which holds no prompt, key or local path
    #[command(after_help = "Examples:\n  opengame skills export my-skills.yml")]
    Export {
        /// A new file, or an earlier export to replace
        #[arg(required_unless_present = "out", conflicts_with = "out")]
        file: Option<PathBuf>,
        /// The same as FILE
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Test the skills in an export, and keep those that pass
    #[command(after_help = "Examples:\n  opengame skills import their-skills.yml")]
    Import {
        /// What `opengame skills export` wrote
        file: PathBuf,
    },
}

pub fn run(options: Options) -> Result<Answer> {
    let skills = crate::skills();
    match options.command {
        Command::List => Ok(list(skills.list()?)),
        Command::Show { name } => skills.show(&name).map(|it| Answer::of(&[]).with("text", json!(it)).with_line(it)),
        Command::Learn { dir, model } => learn(&dir, &model),
        Command::Forget { name } => {
            let gone = skills.forget(&name)?;
            let lines = gone.iter().map(|name| format!("Forgot {name}"));
            Ok(lines.fold(Answer::of(&[]).with("forgotten", json!(gone)), Answer::with_line))
        }
        Command::Export { file, out } => {
            let file = file.or(out).unwrap_or_default();
            Ok(exchanged(skills.export(&file)?, "exported").with_line(format!("Wrote {}", file.display())))
        }
        Command::Import { file } => {
            let (export, progress) = (Export::read(&file)?, Progress::start());
            progress.working("testing each skill");
            Ok(exchanged(skills.import(&export, &Examiner(&Verifier::start()?))?, "imported"))
        }
    }
}

fn list(listing: Listing) -> Answer {
    let Listing { rules, fixes, folders, starters, damaged, .. } = &listing;
    let line = |item: &Item| {
        let mark = match item.record {
            Some(it) => {
                format!(" [{}; {} hits, {} misses]", if it.retired { "retired" } else { "learned" }, it.hits, it.misses)
            }
            None if item.learned => " [learned]".into(),
            None => String::new(),
        };
        format!("  {:<26} {}{mark}", item.id, item.about)
    };
    let mut answer = Answer::of(damaged);
    for (heading, items) in
        [("Rules", rules), ("Fixes", fixes), ("Families and behaviours", folders), ("Starters", starters)]
    {
        answer =
            items.iter().map(line).fold(answer.with_line(format!("{heading} ({})", items.len())), Answer::with_line);
    }
    let fields = json!(listing);
    fields.as_object().into_iter().flatten().fold(answer, |answer, (name, value)| answer.with(name, value.clone()))
}

fn learn(dir: &Path, options: &ModelOptions) -> Result<Answer> {
    crate::open(dir)?;
    let models = opengame_model::configured(options.model.as_deref(), &crate::home())?;
    let agent = Agent::with_method(&crate::home(), models, None, options.limits(), options.method())?;
    let progress = Progress::start();
    let learned = agent.learn_afresh(dir, &|event| progress.show(event))?;
    let failure: Vec<_> = learned.stopped.iter().map(|why| Finding::error("model-failed", why)).collect();
    let answer = with_learned(Answer::of(&failure), &Learned { stopped: None, ..learned.clone() });
    let nothing = "Nothing was learned. That takes a verified repair, or a proven game that is unlike the library's.";
    Ok(if learned.kept.is_empty() { answer.with_line(nothing) } else { answer })
}

pub fn with_learned(answer: Answer, learned: &Learned) -> Answer {
    let Learned { kept, refused, usage: Usage { calls, input_tokens, output_tokens }, stopped } = learned;
    let kept = kept.iter().map(|line| format!("Learned {line}"));
    let refused = refused.iter().map(|line| format!("Not kept: {}", line.lines().next().unwrap_or_default()));
    let stopped = stopped.iter().map(|why| format!("Learning stopped: {why}"));
    let used = (*calls > 0).then(|| {
        format!("Learning used {calls} calls, {input_tokens} input and {output_tokens} output tokens (--no-learn turns it off).")
    });
    kept.chain(refused).chain(stopped).chain(used).fold(answer.with("learned", json!(learned)), Answer::with_line)
}

fn exchanged(Admitted { kept, refused }: Admitted, verb: &str) -> Answer {
    let findings: Vec<_> = refused.iter().map(|why| Finding::error("skill-refused", why)).collect();
    let answer = kept.iter().map(|line| format!("{verb} {line}")).fold(Answer::of(&findings), Answer::with_line);
    answer.with(verb, json!(kept)).with_line(format!("{} {verb}, {} refused.", kept.len(), refused.len()))
}
