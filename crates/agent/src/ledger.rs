//! What one job, or one lesson, has spent and said.

use crate::Agent;
use crate::event::{Event, Listener, Phase};
use anyhow::Result;
use opengame_model::Usage;
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

pub struct Ledger<'a> {
    pub agent: &'a Agent,
    pub began: Instant,
    pub usage: Mutex<Usage>,
    /// What a resumed job had paid for already, which does not count towards its limits again.
    pub paid_before: Usage,
    /// Set once the model has refused a picture.
    pub is_blind: AtomicBool,
    listener: Listener<'a>,
    /// Absent once a line could not be written, so that only the last one can be torn.
    log: Mutex<Option<File>>,
}

impl<'a> Ledger<'a> {
    pub fn open(agent: &'a Agent, log: &Path, listener: Listener<'a>) -> Result<Self> {
        opengame_files::write_whole(log, b"{\"event\":\"begin\",\"format\":1}\n")?;
        let log = Mutex::new(Some(File::options().append(true).open(log)?));
        let (usage, paid_before, is_blind) = Default::default();
        Ok(Self { agent, began: Instant::now(), usage, paid_before, is_blind, listener, log })
    }

    pub fn spent(&self) -> Usage {
        *self.usage.lock().expect("no panic holds it")
    }

    pub fn step(&self, phase: Phase, text: impl Into<String>) {
        self.emit(Event::Step { phase, text: text.into() });
    }

    pub fn emit(&self, event: Event) {
        // A full disk is reported by the next write that matters; the log must not be what costs the user a game.
        let line = format!("{}\n", serde_json::json!(event));
        self.log.lock().expect("no panic holds it").take_if(|log| log.write_all(line.as_bytes()).is_err());
        (self.listener)(&event);
    }
}
