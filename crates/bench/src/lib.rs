//! OpenGame-Bench: tasks, generators, scores and reports.

mod controls;
mod folders;
mod generator;
mod health;
mod judge;
mod learning;
mod measure;
pub mod pixels;
mod record;
pub mod report;
mod results;
mod runner;
mod shell;
mod task;

pub use controls::{Control, Rank, Ranking, rank_controls};
pub use generator::{Generator, OpenGame, Setup};
pub use learning::Store;
pub use record::{Cost, Record, Run, Scores};
pub use results::Results;
pub use runner::{Event, Session, Shard, Unfinished};
pub use task::{Requirement, Split, Task, built_in_tasks, load_tasks};
