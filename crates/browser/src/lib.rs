//! A headless browser over the DevTools pipe, whose pages reach nothing but the site that they are given.

mod browser;
mod connection;
mod find;
mod page;
mod pipe;
mod site;

pub use browser::Browser;
pub use find::{NoBrowser, find};
pub use page::{Frame, Page, PageOptions, Stop};
pub use site::{Folder, Missing, ORIGIN, Reply, Site, ThisMachine};
