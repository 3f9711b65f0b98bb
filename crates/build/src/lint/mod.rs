//! Lints. A rule is parsed and compiled only once a file holds one of its keywords, so idle rules cost next to nothing.

mod rule;

use crate::folder::Folder;
use crate::syntax::{Tree, parse};
use aho_corasick::{AhoCorasick, AhoCorasickKind};
use anyhow::Result;
use include_dir::{Dir, include_dir};
use opengame_finding::Finding;
use rule::{Rule, RuleFile};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::OnceLock;

pub use rule::RuleInfo;

static SEED: Dir = include_dir!("$CARGO_MANIFEST_DIR/rules");

pub struct Rules {
    entries: Vec<Entry>,
    keywords: AhoCorasick,
    /// For each keyword, the index of its entry.
    owners: Vec<usize>,
    /// Entries whose keywords cannot be read. They are always tried, which reports them.
    unfiltered: Vec<usize>,
}

struct Entry {
    /// Where it came from, for the note if it is broken.
    name: String,
    yaml: String,
    compiled: OnceLock<Result<Rule>>,
}

impl Entry {
    fn rule(&self) -> Result<&Rule, &anyhow::Error> {
        self.compiled.get_or_init(|| Rule::compile(&self.yaml)).as_ref()
    }

    fn keywords(&self) -> Vec<String> {
        // The usual spelling is also JSON, which is far quicker to read than the whole file.
        let quick = top_level_value(&self.yaml, "keywords:").and_then(|list| serde_json::from_str(list).ok());
        quick.or_else(|| Some(RuleFile::parse(&self.yaml).ok()?.keywords)).unwrap_or_default()
    }
}

impl Rules {
    /// The built-in rules.
    pub fn seed() -> Self {
        Self::with([])
    }

    pub fn seed_text(id: &str) -> Option<&'static str> {
        SEED.get_file(format!("{id}.yml"))?.contents_utf8()
    }

    /// The built-in rules and more, each the name and text of a rule file. One that is broken is skipped with a note.
    pub fn with(extra: impl IntoIterator<Item = (String, String)>) -> Self {
        let seed = SEED.files().filter_map(|it| Some((it.path().display().to_string(), it.contents_utf8()?.into())));
        Self::only(seed.chain(extra))
    }

    pub fn only(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let entry = |(name, yaml)| Entry { name, yaml, compiled: OnceLock::new() };
        let entries: Vec<_> = files.into_iter().map(entry).collect();
        let (mut words, mut owners, mut unfiltered) = (Vec::new(), Vec::new(), Vec::new());
        for (index, keywords) in entries.iter().map(Entry::keywords).enumerate() {
            unfiltered.extend(keywords.is_empty().then_some(index));
            words.extend(keywords);
            owners.resize(words.len(), index);
        }
        // The kind that is quickest to build: a game's sources are too short to repay a faster search.
        let keywords = AhoCorasick::builder().kind(Some(AhoCorasickKind::NoncontiguousNFA)).build(words);
        Self { entries, keywords: keywords.expect("the keywords fit in memory"), owners, unfiltered }
    }

    /// Tests the text of a rule file against its own examples.
    pub fn verify(yaml: &str) -> Result<RuleInfo> {
        Rule::compile(yaml)?.verify()?;
        Ok(RuleFile::parse(yaml)?.info())
    }

    pub fn list(&self) -> Vec<RuleInfo> {
        self.entries.iter().filter_map(|entry| RuleFile::parse(&entry.yaml).ok()).map(RuleFile::info).collect()
    }

    /// Lints one text as if it were the file `path`.
    pub fn lint(&self, path: &str, text: &str) -> Vec<Finding> {
        self.findings(path, &parse(text))
    }

    pub fn would_rewrite(&self, path: &str, text: &str) -> bool {
        let mut rules = self.candidates(text).into_iter().filter_map(|entry| entry.rule().ok());
        rules.any(|rule| rule.applies_to(path) && rule.has_fix() && rule.rewrite(&parse(text)).is_some())
    }

    pub(crate) fn findings(&self, path: &str, tree: &Tree) -> Vec<Finding> {
        let findings = self.candidates(tree.source()).into_iter().flat_map(|entry| match entry.rule() {
            Ok(rule) if rule.applies_to(path) => rule.findings(path, tree),
            Ok(_) => Vec::new(),
            Err(error) => {
                vec![Finding::note("broken-rule", format!("The rule {} was skipped: {error:#}", entry.name))]
            }
        });
        findings.collect()
    }

    fn candidates(&self, text: &str) -> Vec<&Entry> {
        let found = self.keywords.find_overlapping_iter(text).map(|found| self.owners[found.pattern().as_usize()]);
        let indices: BTreeSet<_> = found.chain(self.unfiltered.iter().copied()).collect();
        indices.into_iter().map(|index| &self.entries[index]).collect()
    }
}

/// Applies the rules' rewrites to `src/` and `tests/`, and gives the findings that they mended.
pub fn fix(game_dir: &Path, rules: &Rules) -> Result<Vec<Finding>> {
    let folder = Folder::read(game_dir)?;
    let mut mended = Vec::new();
    for script in folder.game_scripts().filter(|script| script.is_handwritten()) {
        let mut tree = parse(&script.text);
        let candidates = rules.candidates(&script.text).into_iter().filter_map(|entry| entry.rule().ok());
        for rule in candidates.filter(|rule| rule.applies_to(&script.path)) {
            if let Some(text) = rule.rewrite(&tree) {
                mended.extend(rule.findings(&script.path, &tree));
                tree = parse(&text);
            }
        }
        if tree.source() != script.text {
            script.replace(&folder.root, tree.source())?;
        }
    }
    Ok(mended)
}

fn top_level_value<'a>(yaml: &'a str, key: &str) -> Option<&'a str> {
    yaml.lines().find_map(|line| line.strip_prefix(key)).map(str::trim)
}
