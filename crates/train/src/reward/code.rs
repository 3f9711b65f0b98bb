//! Finds the code in what a model wrote.

use anyhow::Result;
use opengame_files::Scratch;
use regex::Regex;
use std::sync::LazyLock;

/// A line that starts as a sentence, a heading or a list item does, and as no statement does.
static PROSE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(?:[A-Z][A-Za-z']*[,:!.]?(?: [A-Za-z`]|$)|#|\*\*\w|- \S|\d+\. )").expect("a regex"));

/// The last block that defines `name`, after the blocks that hold its helpers. Blocks that only use it are left out.
pub fn extract(completion: &str, name: &str) -> Option<String> {
    let reply = completion.rsplit("</think>").next()?;
    if !reply.contains("```") {
        let code = reply.trim().lines().filter(|line| !PROSE.is_match(line)).collect::<Vec<_>>().join("\n");
        let code = code.strip_prefix('`').and_then(|quoted| quoted.strip_suffix('`')).unwrap_or(&code);
        return code.contains(name).then(|| code.into());
    }
    let parts: Vec<_> = reply.split("```").collect();
    let blocks: Vec<_> = parts.iter().skip(1).step_by(2).map(|block| without_label(block)).collect();
    // A block that was never closed is likely cut off, so it is only a last resort.
    let closed = &blocks[..(parts.len() - 1) / 2];
    let Some(main) =
        closed.iter().rfind(|block| defines(block, name)).or_else(|| blocks.iter().find(|block| defines(block, name)))
    else {
        // The prompt may have opened the fence that the completion closes.
        return extract(parts[0], name);
    };
    let helpers = closed.iter().filter(|block| block.starts_with("function ") && !block.contains(name));
    Some(helpers.chain([main]).copied().collect::<Vec<_>>().join("\n"))
}

fn without_label(block: &str) -> &str {
    let labelled = block.split_once('\n').filter(|(label, _)| !label.trim().contains([' ', '(']));
    labelled.map_or(block, |(_, code)| code).trim()
}

fn defines(code: &str, name: &str) -> bool {
    code.match_indices(name).any(|(at, _)| {
        let is_whole = !code[at + name.len()..].starts_with(char::is_alphanumeric);
        let before = code[..at].trim_end();
        is_whole && ["function", "class", "const", "let", "var", "exports."].iter().any(|word| before.ends_with(word))
    })
}

/// Most modules are a script but for `export` before a declaration, and need no esbuild.
///
/// None if it has no such line, or if one might lie within a string.
pub fn without_export_keywords(code: &str) -> Option<String> {
    static EXPORT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^export (function|class|const|let|var)\b").expect("a regex"));
    let last = EXPORT.find_iter(code).last()?;
    let may_be_quoted = ["`", "\\\n"].iter().any(|opener| code[..last.start()].contains(opener));
    (!may_be_quoted).then(|| EXPORT.replace_all(code, "$1").into_owned())
}

/// Turns TypeScript or a module into a plain script. None if it is neither.
pub fn without_types_and_exports(code: &str) -> Result<Option<String>> {
    let dir = Scratch::new()?;
    std::fs::write(dir.path().join("candidate.ts"), code)?;
    // Without --bundle, esbuild follows no import; without the empty tsconfig, it would look for one above.
    let arguments = ["candidate.ts", "--format=cjs", "--tsconfig-raw={}", "--log-level=silent"];
    let outcome = opengame_build::run_esbuild(dir.path(), &arguments)?;
    Ok(outcome.succeeded.then_some(outcome.output))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn export_is_dropped_only_where_it_cannot_be_text() {
        let plain = without_export_keywords("export const a = 1;\nexport function f() { return `${a}`; }");
        assert_eq!(plain.unwrap(), "const a = 1;\nfunction f() { return `${a}`; }");
        for code in ["const s = `\nexport const a`;", "const s = '\\\nexport let a';", "export default 1;", "f();"] {
            assert_eq!(without_export_keywords(code), None, "{code}");
        }
    }
}
