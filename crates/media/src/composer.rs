//! Has a chat model write a tune.

use anyhow::Result;
use opengame_assets::{ABC_RULES, check_abc};
use opengame_model::{Message, Model, Request};

/// A tune with a fault is sent back once. What comes then is kept as it is, and reported when assets are made.
pub fn compose(model: &dyn Model, prompt: String) -> Result<String> {
    let system = format!("You compose music for games. {ABC_RULES} Answer with the tune alone.");
    let messages = vec![Message::user(prompt)];
    let mut request = Request { phase: "music".into(), system, messages, ..Request::default() };
    let reply = model.complete(&request)?;
    let tune = tune_in(&reply.text);
    let Err(fault) = check_abc(tune.as_bytes()) else { return Ok(tune) };
    request.messages.push(Message::Assistant(reply));
    request.messages.push(Message::user(format!("That tune {fault:#}. Send it again, mended.")));
    Ok(tune_in(&model.complete(&request)?.text))
}

fn tune_in(reply: &str) -> String {
    let fenced = reply.split("```").nth(1).and_then(|block| Some(block.split_once('\n')?.1));
    format!("{}\n", fenced.unwrap_or(reply).trim())
}
