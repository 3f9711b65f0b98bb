//! Why a page gave no answer.

/// A place in a script. Line and column count from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frame {
    pub url: String,
    pub line: u32,
    pub column: u32,
}

/// The first five are the page's own doing. The others say nothing about it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// The page is left paused at these frames, innermost first. Only [`crate::Page::peek`] still works.
    #[error("the page's code did not return")]
    Hung(Vec<Frame>),
    #[error("the page's code is too slow")]
    TooSlow,
    /// The page has died, or is left paused at these frames.
    #[error("the page ran out of memory")]
    OutOfMemory(Vec<Frame>),
    #[error("the page loaded another document")]
    Navigated,
    #[error("the page threw {0}")]
    Threw(String),

    #[error("one of the browser's processes died")]
    Crashed,
    #[error("the browser did not answer in time")]
    TimedOut,
    #[error("the browser refused a command: {0}")]
    Refused(String),
    #[error("the browser has exited")]
    Closed,
    #[error("it was cancelled")]
    Cancelled,
}
