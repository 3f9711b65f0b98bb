//! Has a chat model write a tune.

use crate::endpoint::Endpoint;
use anyhow::{Result, anyhow};
use opengame_assets::{ABC_RULES, check_abc};
use opengame_model::{Message, Model, Request};
use std::sync::Arc;

pub struct Composer {
    pub model: Arc<dyn Model>,
    /// The model's address, which holds the run's allowance.
    pub endpoint: Endpoint,
}

impl Composer {
    /// A tune with a fault is sent back once. What comes then is kept as it is, and reported when assets are made.
    pub fn compose(&self, prompt: String) -> Result<String> {
        let Self { model, endpoint } = self;
        let system = format!("You compose music for games. {ABC_RULES} Answer with the tune alone.");
        let (messages, cancel) = (vec![Message::user(prompt)], endpoint.cancel.clone());
        let mut request = Request { phase: "music".into(), system, messages, tools: Vec::new(), cancel };
        endpoint.allow_paid_call().map_err(|fault| anyhow!(endpoint.explain(fault)))?;
        let reply = model.complete(&request)?;
        let tune = tune_in(&reply.text);
        let Err(fault) = check_abc(tune.as_bytes()) else { return Ok(tune) };
        endpoint.allow_paid_call().map_err(|fault| anyhow!("its tune has a fault, and {}", endpoint.explain(fault)))?;
        request.messages.push(Message::Assistant(reply));
        request.messages.push(Message::user(format!("That tune {fault:#}. Send it again, mended.")));
        Ok(tune_in(&model.complete(&request)?.text))
    }
}

fn tune_in(reply: &str) -> String {
    let fenced = reply.split("```").nth(1).and_then(|block| Some(block.split_once('\n')?.1));
    format!("{}\n", fenced.unwrap_or(reply).trim())
}
