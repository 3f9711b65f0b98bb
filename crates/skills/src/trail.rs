//! What a game folder remembers of its verifications, until it is learned from.

use crate::signature::{Change, faults, signature};
use crate::store::{FORMAT, Kind};
use crate::tally::{Tally, Verdict};
use crate::{Protocol, Skills};
use anyhow::Result;
use opengame_design::{Design, Requirement, RequirementKind};
use opengame_files::{BadInput, read_stored, write_whole};
use opengame_finding::Finding;
use opengame_playtest::{Report, Status};
use opengame_project::{Project, Sources};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const TRAIL: &str = ".opengame/trail.json";
const TAUGHT: &str = ".opengame/taught.json";
const MOST_KEPT: usize = 6;

/// A change after which some faults were gone, and nothing else had broken.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Repair {
    /// One of each signature.
    pub mended: Vec<Finding>,
    /// All that was wrong before.
    pub faults: Vec<Finding>,
    pub before: Sources,
    pub after: Sources,
}

impl Repair {
    pub fn id(&self) -> String {
        hash(&(&self.before, &self.after))
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Failure {
    sources: Sources,
    faults: Vec<Finding>,
    /// The fixes that went to the model with it, and the signature that each was for.
    advice: Vec<(String, String)>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Trail {
    format: u32,
    /// Tells this game from others, and gives nothing of it away.
    pub game: String,
    /// Hashes of the requirements and the sources at the last verification.
    requirements: String,
    sources: String,
    pub is_proven: bool,
    /// Oldest first.
    failures: Vec<Failure>,
    pub repairs: Vec<Repair>,
    verdicts: BTreeMap<String, Verdict>,
}

pub fn built_behaviours(design: &Design) -> impl Iterator<Item = &Requirement> {
    design.requirements.iter().filter(|it| it.kind == RequirementKind::Behaviour && !it.not_built)
}

pub fn first_unproven<'a>(design: &'a Design, report: &Report) -> Option<&'a Requirement> {
    let is_met = |id: &str| report.requirements.iter().any(|it| it.id == id && it.status == Status::Proven);
    built_behaviours(design).find(|it| !is_met(&it.id))
}

fn hash(value: &impl Serialize) -> String {
    format!("{:.16x}", Sha256::digest(serde_json::json!(value).to_string()))
}

/// These files only feed learning, so one that is damaged begins again.
fn read_or_default<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    match read_stored(path, FORMAT) {
        Err(newer) if newer.is::<BadInput>() => Err(newer),
        other => Ok(other.ok().flatten().unwrap_or_default()),
    }
}

impl Trail {
    pub fn of(project: &Project) -> Result<Self> {
        read_or_default(&project.path(TRAIL)?)
    }

    pub fn save(&mut self, project: &Project) -> Result<()> {
        self.format = FORMAT;
        project.write(TRAIL, &serde_json::to_string(self)?)
    }

    /// Whether the last verification was of these sources.
    pub fn is_of(&self, sources: &Sources) -> bool {
        self.sources == hash(sources)
    }

    /// `advice` is what [`Skills::advised`] gave, if a model will be shown it.
    pub fn note(&mut self, sources: Sources, design: &Design, report: &Report, advice: Vec<(String, String)>) {
        self.game = hash(&(&design.origin.prompt, design.origin.seed));
        // A fault that went with its requirement was not mended.
        if std::mem::replace(&mut self.requirements, hash(&design.requirements)) != self.requirements {
            self.failures.clear();
        }
        self.failures.retain(|failure| failure.sources != sources);
        if report.booted {
            self.judge_advice(&report.findings);
            self.find_repairs(&sources, &report.findings);
        }
        self.is_proven =
            report.ok() && report.levels.iter().all(|it| it.won) && first_unproven(design, report).is_none();
        self.sources = hash(&sources);
        let faults: Vec<_> = faults(&report.findings).into_iter().cloned().collect();
        self.failures.extend((!faults.is_empty()).then_some(Failure { sources, faults, advice }));
        self.failures.drain(..self.failures.len().saturating_sub(MOST_KEPT));
    }

    fn judge_advice(&mut self, findings: &[Finding]) {
        for (id, wanted) in self.failures.iter_mut().flat_map(|failure| std::mem::take(&mut failure.advice)) {
            let is_back = findings.iter().any(|it| signature(it) == wanted);
            self.verdicts.insert(Kind::Fix.name(&id), if is_back { Verdict::Miss } else { Verdict::Hit });
        }
    }

    /// Older failures are tried too, since mending one fault often lays bare the next.
    fn find_repairs(&mut self, sources: &Sources, findings: &[Finding]) {
        let mut explained = BTreeSet::new();
        for Failure { sources: before, faults, .. } in self.failures.iter().rev() {
            let Change { mut mended, broken } = Change::between(faults, findings);
            mended.retain(|it| broken.is_empty() && explained.insert(signature(it)));
            if !mended.is_empty() {
                let (mended, faults) = (mended.into_iter().cloned().collect(), faults.clone());
                self.repairs.push(Repair { mended, faults, before: before.clone(), after: sources.clone() });
            }
        }
        for failure in &mut self.failures {
            failure.faults.retain(|it| !explained.contains(&signature(it)));
        }
        self.failures.retain(|failure| !failure.faults.is_empty());
        self.repairs.drain(..self.repairs.len().saturating_sub(MOST_KEPT));
    }

    pub fn judge_rule(&mut self, id: &str, is_hit: bool) {
        self.verdicts.insert(Kind::Rule.name(id), if is_hit { Verdict::Hit } else { Verdict::Miss });
    }
}

impl Skills {
    /// Adds the game's hits and misses to the store's, and names what is retired by them.
    pub fn count(&self, trail: &Trail) -> Result<Vec<String>> {
        if trail.verdicts.is_empty() || self.protocol == Protocol::Checklist {
            return Ok(Vec::new());
        }
        let _lock = self.store.lock()?;
        let (mut tally, mut retired) = (Tally::open(&self.store)?, Vec::new());
        for (name, &verdict) in &trail.verdicts {
            if !tally.has(name, &trail.game, verdict) {
                let was_retired = tally.of(name).retired;
                tally.add(name, &trail.game, verdict)?;
                retired.extend((tally.of(name).retired && !was_retired).then(|| name.clone()));
            }
        }
        Ok(retired)
    }
}

/// What a model has been asked about already. It is written without the game's lock, which learning does not hold.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Taught {
    #[serde(skip)]
    path: PathBuf,
    format: u32,
    pub repairs: BTreeSet<String>,
    pub code: String,
}

impl Taught {
    pub fn of(project: &Project) -> Result<Self> {
        let path = project.path(TAUGHT)?;
        Ok(Self { format: FORMAT, path: path.clone(), ..read_or_default(&path)? })
    }

    pub fn save(&self) -> Result<()> {
        write_whole(&self.path, serde_json::to_vec(self)?)
    }
}
