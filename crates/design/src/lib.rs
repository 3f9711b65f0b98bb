//! The typed design of a game, its rules, and the text that is made from it. No I/O.

mod design;
mod family;
mod fault;
mod markdown;
mod quotes;
mod read;
mod registry;
mod rules;
mod schema;
mod tree;
mod typescript;
mod write;

pub use design::*;
pub use family::*;
pub use markdown::markdown;
pub use read::{MAX_DESIGN_BYTES, Reading, read, read_with};
pub use registry::*;
pub use schema::schema_summary;
pub use typescript::typescript;
pub use write::{to_json, to_json_after, value_to_json};
