//! How many paid calls one run may make to a provider.

use std::sync::atomic::{AtomicU32, Ordering};

pub struct Allowance {
    /// The variable that sets it.
    variable: String,
    most: u32,
    spent: AtomicU32,
}

impl Allowance {
    pub fn new(variable: String, most: u32) -> Self {
        Self { variable, most, spent: AtomicU32::new(0) }
    }

    pub fn renew(&self) {
        self.spent.store(0, Ordering::Relaxed);
    }

    /// Counts one call, or says why it may not be made.
    pub fn spend(&self) -> Result<(), String> {
        let Self { variable, most, spent } = self;
        match spent.fetch_add(1, Ordering::Relaxed) < *most {
            true => Ok(()),
            false => Err(format!("was not asked, since a run may make {most} paid calls; raise {variable} for more")),
        }
    }
}
