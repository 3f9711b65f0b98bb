//! GameCoder: training data, rewards, and the launch of each stage.

pub mod chats;
pub mod corpus;
mod data;
mod files;
pub mod reward;
pub mod run;
pub mod tasks;

pub use data::Summary;

/// Gets a heading and a line of news.
pub type Progress<'a> = &'a (dyn Fn(&str, &str) + Sync);
