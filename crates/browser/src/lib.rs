//! A headless browser over the DevTools pipe, whose pages reach nothing but the site that they are given.

mod browser;
mod connection;
mod find;
mod pace;
mod page;
mod pipe;
mod site;
mod stop;
mod vitals;

pub use browser::Browser;
pub use find::{NoBrowser, find};
pub use page::{Page, PageOptions};
pub use pipe::has_sandbox;
pub use site::{Folder, Missing, ORIGIN, Reply, Site, ThisMachine};
pub use stop::{Frame, Stop};
