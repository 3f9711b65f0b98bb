//! `opengame studio`, through its page in a real browser and through its API.

mod changing;
mod flow;
mod harness;
mod safety;
