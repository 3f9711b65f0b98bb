//! Whether this machine is ready to make games. It downloads what is missing, and calls no model.

use crate::answer::Answer;
use crate::home;
use anyhow::Result;
use opengame_finding::Finding;
use opengame_project::Kit;
use serde_json::json;

pub fn examine(model: Option<&str>) -> Answer {
    let checks =
        [("browser", browser()), ("packages", packages()), ("families", families()), ("model", model_in_use(model))];
    let faults =
        checks.iter().filter_map(|(name, result)| Some(Finding::error(*name, format!("{:#}", result.as_ref().err()?))));
    let mut answer = Answer::of(&faults.collect::<Vec<_>>()).about_configuration();
    for (name, result) in &checks {
        answer = answer.with(name, json!(result.as_ref().ok()));
        answer = result.iter().map(|state| format!("{name:>10}  {state}")).fold(answer, Answer::with_line);
    }
    answer.with("home", json!(home())).with_line(format!("{:>10}  {}", "home", home().display()))
}

fn browser() -> Result<String> {
    let path = opengame_browser::find()?;
    opengame_playtest::Playtester::start()?;
    let caveat = if opengame_browser::has_sandbox() { "" } else { " (with no sandbox, since this is root)" };
    Ok(format!("{}{caveat}", path.display()))
}

fn packages() -> Result<String> {
    let packages = opengame_agent::common_packages();
    opengame_packages::fetch_all(&packages)?;
    Ok(format!("{} in {}", packages.len(), opengame_packages::cache_dir().display()))
}

fn families() -> Result<String> {
    Ok(Kit::load(&home())?.catalog.families().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", "))
}

fn model_in_use(flag: Option<&str>) -> Result<String> {
    let models = opengame_model::configured(flag, &home())?;
    Ok(models.map_or("none is configured, so the offline designer makes the games".into(), |models| models.main.name()))
}
