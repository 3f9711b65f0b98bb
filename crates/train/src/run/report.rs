//! Each stage's evaluation, as a table with the rows of the paper's table 2.

use super::Stage;
use super::plot::Curve;
use crate::reward::{Fault, Score};
use serde::{Deserialize, Serialize};

/// In nats for each token, on held-out data.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Losses {
    code_loss: f64,
    chat_loss: f64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Evaluation {
    pub stage: Stage,
    pub(super) settings_hash: String,
    #[serde(flatten)]
    losses: Losses,
    /// Answers to held-out tasks. The next three are shares of them, from 0 to 1.
    samples: usize,
    run_rate: f64,
    reward: f64,
    pass_rate: f64,
    steps: usize,
    /// The steps of RL in which some group's rewards differed. The others teach nothing.
    steps_with_differing_rewards: usize,
}

impl Evaluation {
    pub(super) fn new(stage: Stage, settings_hash: String, losses: Losses, scores: &[Score], curve: &Curve) -> Self {
        let mean = |of: &dyn Fn(&Score) -> f64| scores.iter().map(of).sum::<f64>() / scores.len() as f64;
        Self {
            stage,
            settings_hash,
            losses,
            samples: scores.len(),
            run_rate: mean(&|score| matches!(score.fault, None | Some(Fault::Constant)).into()),
            reward: mean(&|score| score.reward),
            pass_rate: mean(&|score| (score.passed == score.tests).into()),
            steps: curve.points.len(),
            steps_with_differing_rewards: curve.differing,
        }
    }
}

/// Markdown that also lines up in a terminal.
pub fn table(evaluations: &[Evaluation]) -> String {
    const NAMES: [(&str, &str); 4] =
        [("Base model", ""), ("Stage 1", "+ CPT"), ("Stage 2", "+ CPT + SFT"), ("Stage 3", "+ CPT + SFT + RL")];
    let rows = evaluations.iter().map(|it| {
        let (name, training) = NAMES[it.stage as usize];
        let Losses { code_loss, chat_loss } = it.losses;
        let (runs, reward, passes) = (it.run_rate * 100.0, it.reward, it.pass_rate * 100.0);
        format!(
            "\n| {name:10} | {training:19} | {code_loss:9.3} | {chat_loss:9.3} | {runs:7.1}% | {reward:6.3} | {passes:8.1}% |"
        )
    });
    "| Stage      | Training components | Code loss | Chat loss | Run rate | Reward | Pass rate |\n\
     |------------|---------------------|----------:|----------:|---------:|-------:|----------:|"
        .to_owned()
        + &rows.collect::<String>()
}

pub fn markdown(model: &str, evaluations: &[Evaluation]) -> String {
    let sections = evaluations.iter().filter(|it| it.stage != Stage::Base).map(|it| {
        let name = it.stage.name();
        let differing = match it.stage {
            Stage::Rl => format!(
                "Rewards differed within a group in {} of {} logged steps. ",
                it.steps_with_differing_rewards, it.steps
            ),
            _ => String::new(),
        };
        format!(
            "\n## {}\n\n{differing}The model is in `{name}/model`.\n\n![Training curve]({name}/plot.svg)\n",
            name.to_uppercase()
        )
    });
    format!(
        "# Training of `{model}`\n\n{}\n\nEvery figure is on held-out data. Losses are in nats for each token. The last three \
         columns are over {} sampled answers to the held-out tasks: the share that ran, the mean reward, and the share that \
         passed every test.\n{}",
        table(evaluations),
        evaluations.first().map_or(0, |it| it.samples),
        sections.collect::<String>()
    )
}
