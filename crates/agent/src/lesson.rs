//! Learning as a question and its answers, which a model or the user's own agent can give.

use crate::mending::Examiner;
use crate::reading::fenced;
use crate::tools::spec;
use crate::{Agent, Verifier, replace};
use anyhow::{Context, Result, bail, ensure};
use opengame_finding::Finding;
use opengame_model::{ToolCall, ToolSpec};
use opengame_project::{Kit, Project, Sources};
use opengame_skills::{
    Admitted, Candidate, Fix, Protocol, Repair, Skills, TEMPLATE_FILE, TRIAL_DESIGN, Taught, Trail, is_mostly_within,
};
use std::collections::{BTreeMap, BTreeSet};

const MOST_FAULTS_OF_A_REPAIR: usize = 6;

pub struct Lesson {
    skills: Skills,
    system: String,
    question: String,
    kit: Kit,
    game: String,
    requests: String,
    repairs: Vec<Repair>,
    /// Absent unless the game is proven and unlike the library, and once its template is admitted.
    candidate: Option<Candidate>,
    /// The text of each rule that is not admitted yet, by its path.
    rules: Sources,
    /// The repair behind each fix that this lesson recorded.
    recorded: BTreeMap<String, usize>,
    /// The fixes for which a rule has been asked.
    prompted: BTreeSet<String>,
    outcome: Admitted,
    taught: Taught,
    is_answered: bool,
}

pub struct Marked {
    /// One for each call.
    pub results: Vec<String>,
    /// What is still to mend or add. With none, the lesson is over.
    pub feedback: Option<String>,
}

fn own_code(sources: &Sources) -> String {
    sources.iter().filter(|(path, _)| path.starts_with("src/")).map(|(_, text)| text.as_str()).collect()
}

fn numbered(repairs: &[Repair]) -> impl Iterator<Item = (usize, &Finding)> {
    let faults = |(index, repair): (usize, _)| {
        let Repair { mended, .. }: &Repair = repair;
        mended.iter().take(MOST_FAULTS_OF_A_REPAIR).map(move |it| (index, it))
    };
    repairs.iter().enumerate().flat_map(faults)
}

impl Agent {
    /// Whether the library already has the game's code, as it has an unchanged offline game's.
    pub(crate) fn is_known(&self, project: &Project) -> Result<bool> {
        self.skills.has_code_like(&own_code(&project.sources()?))
    }

    /// None if the game has nothing to teach. With `afresh`, what was asked before is asked again.
    pub fn lesson(&self, project: &Project, afresh: bool) -> Result<Option<Lesson>> {
        let (skills, catalog, sources) = (&self.skills, project.catalog()?, project.sources()?);
        let (trail, mut taught) = (Trail::of(project)?, Taught::of(project)?);
        let Some(design) = project.read_design(&catalog)?.design else { return Ok(None) };
        let mut repairs = trail.repairs.clone();
        repairs.iter_mut().for_each(|it| skills.leave_unexplained(it));
        repairs.retain(|it| !it.mended.is_empty());
        repairs.retain(|it| skills.protocol != Protocol::Checklist && (taught.repairs.insert(it.id()) || afresh));
        let code = own_code(&sources);
        let is_new = trail.is_proven
            && trail.is_of(&sources)
            && (afresh || !is_mostly_within(&code, &taught.code))
            && !self.is_known(project)?;
        if repairs.is_empty() && !is_new {
            return Ok(None);
        }

        let kit = project.kit()?;
        let mut question = String::new();
        if !repairs.is_empty() {
            question += &about_repairs(skills, &repairs, &trail.game);
        }
        let candidate = is_new.then(|| Candidate::collect(&design, &sources, skills.learned_in(&kit)));
        if let Some(candidate) = &candidate {
            taught.code = code;
            let library = crate::classify::library(&self.shelf(&design.origin.prompt)?);
            question += &include_str!("../prompts/learn-template.md")
                .replace("{{taken}}", &skills.taken_names()?.join(", "))
                .replace("{{family}}", &design.origin.family)
                .replacen("{{library}}", &library, 1);
            question.extend(candidate.files.iter().map(|(path, text)| fenced(path, text)));
        }
        let system =
            include_str!("../prompts/learn.md").replace("{{api}}", &crate::reading::api(project, &catalog, &design)?);
        let (rules, recorded, prompted, outcome, is_answered) = Default::default();
        let (skills, game, requests) = (skills.clone(), trail.game, design.origin.requests());
        Ok(Some(Lesson {
            skills,
            system,
            question,
            kit,
            game,
            requests,
            repairs,
            candidate,
            rules,
            recorded,
            prompted,
            outcome,
            taught,
            is_answered,
        }))
    }
}

fn about_repairs(skills: &Skills, repairs: &[Repair], game: &str) -> String {
    let mut text = include_str!("../prompts/learn-fixes.md").to_owned();
    for (index, repair) in repairs.iter().enumerate() {
        text += "\n## A repair\n\n";
        for (number, (_, fault)) in numbered(repairs).enumerate().filter(|(_, (owner, _))| *owner == index) {
            text += &format!("Fault {}: {}\n", number + 1, fault.to_string().chars().take(600).collect::<String>());
        }
        text += &format!("```diff\n{}```\n", repair.diff());
    }
    let known = skills.fixes_near(repairs, game);
    if !known.is_empty() {
        text += &format!("\n# Fixes that are known\n\n{known}");
    }
    if known.contains("```diff") && skills.protocol == Protocol::Full {
        text += &how_to_write_a_rule();
    }
    text + "\n"
}

fn how_to_write_a_rule() -> String {
    include_str!("../prompts/learn-rule.md").replace("{{design}}", TRIAL_DESIGN.trim())
}

impl Lesson {
    /// The instructions, and the kit's API.
    pub fn system(&self) -> &str {
        &self.system
    }

    pub fn question(&self) -> &str {
        &self.question
    }

    pub fn tools() -> Vec<ToolSpec> {
        let record = "Records the cause of a numbered fault. `keywords` has | between them.";
        let rename = "Replaces the whole word `old` with `new` in every file of the template.";
        let writing = crate::tools::for_design(false).into_iter().filter(|tool| !tool.name.starts_with("read_"));
        let own = [
            spec("record_fix", record, &["fault", "id", "cause", "fix", "keywords"]),
            spec("move_file", "Moves a file of the template.", &["from", "to"]),
            spec("rename", rename, &["old", "new"]),
        ];
        writing.chain(own).collect()
    }

    /// The answer is that there is nothing, or nothing more, to keep.
    pub fn decline(&mut self) {
        self.is_answered = true;
    }

    /// Applies the calls, then puts what they propose through admission.
    pub fn answer(&mut self, calls: &[ToolCall], verifier: &Verifier) -> Marked {
        self.is_answered = true;
        self.outcome.refused.clear();
        let results: Vec<_> = calls.iter().map(|call| self.call(call)).collect();
        let mut todo = Vec::new();
        if results.iter().any(Result::is_err) {
            todo.push("A call was refused. The others were applied, and nothing has been tested yet.".to_owned());
            self.outcome.refused.extend(results.iter().filter_map(|it| Some(format!("{:#}", it.as_ref().err()?))));
        } else {
            self.admit(&Examiner(verifier));
            todo.extend(self.outcome.refused.iter().map(|why| format!("Refused: {why}")));
        }
        let has_no_rule = |id: &&String| !self.rules.contains_key(&format!("rules/{id}.yml"));
        for id in self.recorded.keys().filter(has_no_rule).filter(|id| self.skills.wants_rule(id)) {
            if self.prompted.insert(id.clone()) {
                let how = if self.question.contains("trial:") { String::new() } else { how_to_write_a_rule() };
                todo.push(format!("The fix {id} has now been needed in two games. Write its rule, if code alone shows the fault.\n{how}"));
            }
        }
        let text = |result: Result<()>| result.map_or_else(|error| format!("Refused: {error:#}."), |()| "Done.".into());
        let ending = "Mend this with more calls, or make no call to let it go.";
        let feedback = (!todo.is_empty()).then(|| format!("{}\n{ending}", todo.join("\n")));
        Marked { results: results.into_iter().map(text).collect(), feedback }
    }

    /// A lesson that was never answered is asked again after the next job.
    pub fn close(self) -> Result<Admitted> {
        if self.is_answered {
            self.taught.save()?;
        }
        Ok(self.outcome)
    }

    fn admit(&mut self, examiner: &Examiner) {
        for (path, text) in self.rules.clone() {
            let id = path.trim_start_matches("rules/").trim_end_matches(".yml");
            let repair = self.recorded.get(id).context("record its fix first, under the same id");
            let result = repair.and_then(|at| {
                self.skills.generalise(id, &text, &self.repairs[*at], &self.kit, &self.requests, examiner)
            });
            result.is_ok().then(|| self.rules.remove(&path));
            self.outcome.note(&path, result);
        }
        if let Some(candidate) = self.candidate.as_ref().filter(|it| it.files.contains_key(TEMPLATE_FILE)) {
            let result = self.skills.admit(candidate, examiner);
            self.candidate.take_if(|_| result.is_ok());
            self.outcome.note("the template", result);
        }
    }

    fn call(&mut self, call: &ToolCall) -> Result<()> {
        let text = |name: &str| crate::tools::text_of(call, name);
        match call.name.as_str() {
            "record_fix" => self.record(call),
            "write_file" => {
                let (path, content) = (text("path")?, crate::tools::content_of(call)?);
                let files = self.holder_of(path)?;
                if content.is_empty() {
                    files.remove(path)
                } else {
                    files.insert(path.into(), content)
                };
                Ok(())
            }
            "edit_file" => {
                let path = text("path")?;
                let file = self.holder_of(path)?.get_mut(path).with_context(|| format!("there is no {path}"))?;
                *file = replace::replace(file, text("old")?, text("new")?)?;
                Ok(())
            }
            "move_file" => {
                let (from, to) = (text("from")?, text("to")?);
                let file = self.holder_of(from)?.get(from).with_context(|| format!("there is no {from}"))?.clone();
                self.holder_of(to)?.insert(to.into(), file);
                (from != to).then(|| self.holder_of(from).map(|files| files.remove(from))).transpose().map(drop)
            }
            "rename" => {
                let word = regex::Regex::new(&format!(r"\b{}\b", regex::escape(text("old")?)))?;
                for file in self.holder_of(TEMPLATE_FILE)?.values_mut() {
                    *file = word.replace_all(file, regex::NoExpand(text("new")?)).into_owned();
                }
                Ok(())
            }
            other => bail!("there is no tool \"{other}\""),
        }
    }

    /// These files are only ever in memory. Admission decides which paths may reach a disk.
    fn holder_of(&mut self, path: &str) -> Result<&mut Sources> {
        if path.starts_with("rules/") {
            return Ok(&mut self.rules);
        }
        Ok(&mut self.candidate.as_mut().context("no template is asked for, so only rules/ID.yml can be written")?.files)
    }

    fn record(&mut self, call: &ToolCall) -> Result<()> {
        let text = |name: &str| crate::tools::text_of(call, name).map(String::from);
        let number: usize = call.arguments["fault"].to_string().trim_matches('"').parse().unwrap_or(0);
        ensure!(number > 0, "`fault` is the number of a fault");
        let (index, finding) =
            numbered(&self.repairs).nth(number - 1).with_context(|| format!("there is no fault {number}"))?;
        let keywords = text("keywords")?.split('|').map(|word| word.trim().into()).collect();
        let (id, told) = (text("id")?, Fix { keywords, cause: text("cause")?, fix: text("fix")?, ..Fix::default() });
        let line = self.skills.record(&id, told, finding, &self.repairs[index], &self.game, &self.requests)?;
        if self.recorded.insert(id, index).is_none() {
            self.outcome.kept.push(line);
        }
        Ok(())
    }
}
