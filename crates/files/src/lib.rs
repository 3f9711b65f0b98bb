//! Reads files as people save them, and writes them whole.

mod name;
mod parse;
mod read;
mod revise;
mod scratch;
mod stored;
mod write;

pub use name::is_portable_name;
pub use parse::{Malformed, parse_json, parse_yaml};
pub use read::{decode, read_bytes, read_text};
pub use revise::{has_comments, revise_json};
pub use scratch::Scratch;
pub use stored::{ensure_format, read_stored};
pub use write::{
    DRAFT_PREFIX, blame_the_input, is_disk_fault, open_lock, wait_for_lock, write_through_link, write_whole,
};

/// The user's input, arguments or configuration are at fault, and nothing was changed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);
