//! The paper's direct baseline: one call, one file.

use super::Job;
use crate::folders;
use crate::record::{Cost, Made};
use anyhow::Result;
use opengame_files::write_whole;
use opengame_model::{Message, Model, ModelError, Request};

pub fn make(model: &dyn Model, job: &Job<'_>) -> Result<Made> {
    let reply = job.within_limit(|cancel| {
        model.complete(&Request {
            phase: "single-call".into(),
            system: include_str!("../../prompts/single-call.md").into(),
            messages: vec![Message::user(job.baseline_prompt())],
            cancel: cancel.clone(),
            ..Request::default()
        })
    });
    let reply = match reply {
        Err(ModelError::Cancelled) => return Ok(Made { failure: Some(job.out_of_time()), ..Made::default() }),
        Err(error @ ModelError::ContextTooLong(_)) => {
            return Ok(Made { failure: Some(error.to_string()), ..Made::default() });
        }
        other => other?,
    };
    folders::remove(&job.game())?;
    write_whole(&job.folder.join("reply.md"), reply.text.as_bytes())?;
    let failure = match page_in(&reply.text) {
        Some(page) => write_whole(&job.game().join("index.html"), page.as_bytes()).map(|()| None)?,
        None if reply.cut_off => Some("The reply was cut off before the end of its page.".into()),
        None => Some("The reply holds no HTML page.".into()),
    };
    Ok(Made { failure, cost: Cost { usage: Some(reply.usage), seconds: 0.0 }, repair_rounds: None })
}

/// The longest fenced block that is a page, or else a page that stands in the reply unfenced.
fn page_in(reply: &str) -> Option<String> {
    let lines: Vec<_> = reply.lines().collect();
    let parts = lines.split(|line| line.starts_with("```")).map(|lines| lines.join("\n"));
    let page = parts.filter(|part| part.to_ascii_lowercase().contains("</script>")).max_by_key(String::len)?;
    let lower = page.to_ascii_lowercase();
    let start = lower.find("<!doctype").or(lower.find("<html")).unwrap_or(0);
    let end = lower.rfind("</html>").map_or(page.len(), |at| at + "</html>".len());
    page.get(start..end).map(String::from)
}

#[cfg(test)]
mod tests {
    use super::page_in;

    #[test]
    fn the_page_is_found_however_it_is_wrapped() {
        let page = "<!DOCTYPE html>\n<html><script>let a = `x`;</script></html>";
        for reply in [
            format!("Here it is:\n```html\n{page}\n```\nRun:\n```sh\nopen index.html\n```"),
            format!("Sure! {page} Enjoy."),
            format!("```\n{page}"),
        ] {
            assert_eq!(page_in(&reply).as_deref(), Some(page));
        }
        assert_eq!(page_in("I cannot make that."), None);
    }
}
