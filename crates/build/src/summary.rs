//! The kit's API as compact text for a model, made from the kit's own declarations.

use crate::folder::{Folder, follow};
use crate::kit::Declarations;
use crate::syntax::{Node, parse, plain_string};
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

/// What `@kit/<name>` exports for each of `kit_folders`, with doc comments. Of what is marked `@internal`, only
/// the names of a base class's members are given, since a subclass must avoid them.
pub fn api_summary(game_dir: &Path, kit_folders: &[&str]) -> Result<String> {
    let folder = Folder::read(game_dir)?;
    for name in kit_folders {
        ensure!(folder.files.contains(&format!("kit/{name}/index.ts")), "the game has no kit/{name}/index.ts");
    }
    let dir = Declarations::of(&folder)?.dir;
    let mut modules = Modules { dir: &dir, exports: HashMap::new() };
    let mut shown = Vec::new();
    let mut summary = String::new();
    for name in kit_folders {
        summary += &format!("// import {{ ... }} from \"@kit/{name}\"\n");
        for export in modules.exports_of(&format!("kit/{name}/index.d.ts"))? {
            if !shown.contains(&export) {
                summary += &export.text;
                shown.push(export);
            }
        }
    }
    Ok(summary)
}

#[derive(Clone, PartialEq)]
struct Export {
    name: String,
    text: String,
}

struct Modules<'a> {
    dir: &'a Path,
    exports: HashMap<String, Vec<Export>>,
}

impl Modules<'_> {
    fn exports_of(&mut self, path: &str) -> Result<Vec<Export>> {
        if let Some(known) = self.exports.get(path) {
            return Ok(known.clone());
        }
        // Ends a cycle of re-exports.
        self.exports.insert(path.to_owned(), Vec::new());
        let text = fs::read_to_string(self.dir.join(path));
        let tree = parse(&text.with_context(|| format!("{path} could not be made; check the kit for type errors"))?);
        let root = tree.root();

        let mut in_scope = Vec::new();
        let mut exports = Vec::new();
        for (doc, statement) in documented(&root) {
            match (&*statement.kind(), statement.field("declaration")) {
                ("import_statement", _) => in_scope.extend(picked(&statement, &self.source_of(path, &statement)?)),
                ("export_statement", Some(declaration)) => exports.extend(declared(&declaration, &doc)),
                ("export_statement", None) => {}
                _ => in_scope.extend(declared(&statement, &doc)),
            }
        }
        in_scope.extend_from_slice(&exports);
        for (_, statement) in documented(&root).into_iter().filter(|(_, node)| node.kind() == "export_statement") {
            let child = |kind: &str| statement.children().find(|child| child.kind() == kind);
            let source = self.source_of(path, &statement)?;
            if child("export_clause").is_some() {
                exports.extend(picked(&statement, if child("from").is_some() { &source } else { &in_scope }));
            } else if let Some(name) = child("namespace_export").and_then(|node| node.named_children().next()) {
                let members: String = source.iter().map(|export| export.text.as_str()).collect();
                let name = name.text().into_owned();
                exports.push(Export { text: format!("namespace {name} {{\n{members}}}\n"), name });
            } else {
                exports.extend(source);
            }
        }
        self.exports.insert(path.to_owned(), exports.clone());
        Ok(exports)
    }

    /// The exports of the kit file that `statement` names, if it names one.
    fn source_of(&mut self, path: &str, statement: &Node) -> Result<Vec<Export>> {
        let target = statement.field("source").and_then(|source| plain_string(&source)).and_then(|specifier| {
            let stem = follow(path, specifier.trim_end_matches(".ts").trim_end_matches(".js"))?;
            let mut candidates = [format!("{stem}.d.ts"), format!("{stem}/index.d.ts")].into_iter();
            candidates.find(|file| specifier.starts_with('.') && self.dir.join(file).is_file())
        });
        target.map_or(Ok(Vec::new()), |target| self.exports_of(&target))
    }
}

/// Those of `available` that a `{ a, b as c }` list names.
fn picked(statement: &Node, available: &[Export]) -> Vec<Export> {
    let mut exports = Vec::new();
    for specifier in statement.dfs().filter(|node| node.kind().ends_with("_specifier")) {
        let name = specifier.field("name").map(|name| name.text()).unwrap_or_default();
        let alias = specifier.field("alias").map_or(name.clone(), |alias| alias.text());
        exports.extend(available.iter().filter(|export| export.name == name).map(|export| {
            let start = if export.text.starts_with("//") { export.text.find('\n').unwrap_or(0) } else { 0 };
            let (doc, code) = export.text.split_at(start);
            let text = doc.to_owned() + &code.replacen(&format!(" {name}"), &format!(" {alias}"), 1);
            Export { name: alias.to_string(), text }
        }));
    }
    exports
}

fn declared(node: &Node, doc: &str) -> Option<Export> {
    let node = if node.kind() == "ambient_declaration" { node.named_children().next()? } else { node.clone() };
    let name = node.field("name").or_else(|| node.named_children().next()?.field("name"))?.text().into_owned();
    let code = match node.field("body").filter(|body| matches!(&*body.kind(), "class_body" | "interface_body")) {
        Some(body) => {
            format!("{} {{{}}}", compact(&node.text()[..body.range().start - node.range().start]), members(&body))
        }
        None => signature(&node),
    };
    let text = if doc.is_empty() { format!("{code}\n") } else { format!("// {doc}\n{code}\n") };
    Some(Export { name, text })
}

/// Members without a comment share a line; one with a comment has its own.
fn members(body: &Node) -> String {
    let name_of = |member: &Node| member.field("name").map(|name| name.text().into_owned());
    let mut taken: BTreeSet<_> = body.named_children().filter_map(|member| name_of(&member)).collect();
    // What a subclass leaves out is mostly its own version of a hook, which a game is free to override.
    let heritage = body.prev().map(|before| before.text().into_owned()).unwrap_or_default();
    let is_base = body.kind() == "class_body" && (!heritage.starts_with("extends ") || heritage.contains("Phaser."));
    taken.retain(|name| is_base && name != "constructor" && !name.starts_with('#'));
    let mut text = String::new();
    for (doc, member) in documented(body) {
        let code = signature(&member);
        if code.starts_with('#') || code.starts_with("private ") {
            continue;
        }
        taken.remove(&name_of(&member).unwrap_or_default());
        let starts_line = text.ends_with('\n');
        text += &match (doc.is_empty(), starts_line || text.is_empty()) {
            (true, true) => code,
            (true, false) => format!("; {code}"),
            (false, _) => format!("{}{code} // {doc}\n", if starts_line { "" } else { "\n" }),
        };
    }
    if !taken.is_empty() {
        let names = Vec::from_iter(taken).join(", ");
        text = format!("{}\n// Internal, so never use or define: {names}\n", text.trim_end());
    }
    text
}

/// The children of `parent` that are not `@internal`, each with the text of its doc comment.
fn documented<'tree>(parent: &Node<'tree>) -> Vec<(String, Node<'tree>)> {
    let mut doc = String::new();
    let mut children = Vec::new();
    for child in parent.named_children() {
        if child.kind() == "comment" {
            let text = child.text();
            let lines = text.trim_start_matches('/').trim_end_matches("*/").lines();
            doc = lines.map(|line| line.trim().trim_start_matches('*').trim()).collect::<Vec<_>>().join(" ");
        } else {
            if !doc.contains("@internal") {
                children.push((doc.trim().to_owned(), child));
            }
            doc.clear();
        }
    }
    children
}

fn signature(node: &Node) -> String {
    let code = compact(&node.text()).replace("(_", "(").replace(", _", ", ");
    code.strip_suffix("): void").map_or(code.clone(), |call| format!("{call})"))
}

fn compact(code: &str) -> String {
    let mut code = code.split_whitespace().collect::<Vec<_>>().join(" ").replace("; }", " }");
    // The compiler writes an inferred type from another file as `import("./file").Name`.
    while let Some((before, after)) =
        code.split_once("import(\"").and_then(|(before, rest)| Some((before, rest.split_once("\").")?.1)))
    {
        code = format!("{before}{after}");
    }
    code.trim_end_matches(';').to_owned()
}
