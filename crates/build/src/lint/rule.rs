//! One rule: its YAML file, its compiled matcher, and its examples as a test.

use crate::syntax::{Tree, TypeScript, line_of, parse};
use anyhow::{Context, Result, ensure};
use ast_grep_config::{GlobalRules, RuleConfig};
use opengame_finding::{Finding, Severity};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const FORMAT: u32 = 1;

/// What a rule says of itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct RuleInfo {
    pub id: String,
    pub severity: Severity,
    pub message: String,
    pub cause: String,
    pub fixable: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleFile {
    format: Option<u32>,
    id: String,
    severity: Severity,
    pub keywords: Vec<String>,
    message: String,
    cause: String,
    /// A path prefix, such as `src/`.
    #[serde(default)]
    only_in: String,
    rule: Value,
    constraints: Option<Value>,
    utils: Option<Value>,
    transform: Option<Value>,
    fix: Option<String>,
    bad: Vec<String>,
    good: Vec<String>,
    /// A learned rule's level that shows the fault, which its admission runs.
    #[serde(rename = "trial")]
    _trial: Option<String>,
}

impl RuleFile {
    pub fn parse(yaml: &str) -> Result<Self> {
        let file: Self = ast_grep_config::from_str(yaml)?;
        ensure!(file.format.is_none_or(|format| format == FORMAT), "it was saved by a newer opengame");
        Ok(file)
    }

    pub fn info(self) -> RuleInfo {
        let Self { id, severity, message, cause, fix, .. } = self;
        RuleInfo { id, severity, message, cause, fixable: fix.is_some() }
    }
}

pub struct Rule {
    file: RuleFile,
    config: RuleConfig<TypeScript>,
}

impl Rule {
    pub fn compile(yaml: &str) -> Result<Self> {
        let file = RuleFile::parse(yaml)?;
        let config = json!({
            "language": null, "message": file.message, "rule": file.rule, "constraints": file.constraints,
            "utils": file.utils, "transform": file.transform, "fix": file.fix,
        });
        let config = RuleConfig::try_from(serde_json::from_value(config)?, &GlobalRules::default())?;
        Ok(Self { file, config })
    }

    pub fn has_fix(&self) -> bool {
        self.file.fix.is_some()
    }

    pub fn applies_to(&self, path: &str) -> bool {
        path.starts_with(&self.file.only_in)
    }

    pub fn findings(&self, path: &str, tree: &Tree) -> Vec<Finding> {
        let root = tree.root();
        let findings = root.find_all(&self.config.matcher).map(|found| {
            let message = format!("{} {}", self.file.cause, self.config.get_message(&found));
            Finding::new(self.file.severity, &self.file.id, message).at(path, line_of(&found))
        });
        findings.collect()
    }

    /// The text with this rule's rewrite applied. `None` if it has none, or it would break the syntax or not settle.
    pub fn rewrite(&self, tree: &Tree) -> Option<String> {
        let (matcher, fixer) = (&self.config.matcher, self.config.fixer.first()?);
        let mut rewritten = tree.clone();
        // Matches can nest, so each pass mends the outermost. Unless that leaves fewer, the rewrite will not settle.
        let mut most_left = usize::MAX;
        loop {
            let (mut text, mut done, mut count) = (String::new(), 0, 0);
            for found in rewritten.root().find_all(matcher) {
                let edit = found.make_edit(matcher, fixer);
                count += 1;
                if edit.position >= done {
                    text += &rewritten.source()[done..edit.position];
                    text += std::str::from_utf8(&edit.inserted_text).ok()?;
                    done = edit.position + edit.deleted_length;
                }
            }
            if count == 0 || count >= std::mem::replace(&mut most_left, count) {
                return None;
            }
            text += &rewritten.source()[done..];
            rewritten = parse(&text);
            if rewritten.root().find(matcher).is_none() {
                return (syntax_errors(&rewritten) <= syntax_errors(tree)).then_some(text);
            }
        }
    }

    pub fn verify(&self) -> Result<()> {
        let RuleFile { id, keywords, bad, good, fix, .. } = &self.file;
        let is_name = !id.is_empty() && id.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-');
        ensure!(is_name, "the id `{id}` is not in kebab-case");
        ensure!(!keywords.is_empty() && !keywords.iter().any(String::is_empty), "it needs keywords");
        ensure!(!bad.is_empty() && !good.is_empty(), "it needs a bad and a good example");
        for example in bad.iter().chain(good) {
            ensure!(syntax_errors(&parse(example)) == 0, "this example is not TypeScript: {example}");
        }
        for example in bad {
            let tree = parse(example);
            ensure!(keywords.iter().any(|word| example.contains(word)), "no keyword is in the bad example: {example}");
            ensure!(!self.findings("", &tree).is_empty(), "it misses the bad example: {example}");
            if fix.is_some() {
                let fixed = self.rewrite(&tree).with_context(|| format!("its fix does not mend: {example}"))?;
                ensure!(good.contains(&fixed), "its fix gives code that is not among the good examples: {fixed}");
            }
        }
        for example in good {
            ensure!(self.findings("", &parse(example)).is_empty(), "it flags the good example: {example}");
        }
        Ok(())
    }
}

fn syntax_errors(tree: &Tree) -> usize {
    tree.root().dfs().filter(|node| node.is_error() || node.is_missing()).count()
}
