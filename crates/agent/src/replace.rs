//! Search and replace as a model needs it: exact first, then ignoring white space, and never a guess.

use anyhow::{Result, bail, ensure};
use opengame_finding::excerpt;
use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;

const LONGEST_HINT: usize = 2000;

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    let left_out = r"(the )?(rest|remainder) of (the )?(\w+ )?(code|file|class|methods?|functions?|implementation|levels?|scenarios?)\b";
    let as_it_was = r"(\w+ ){0,3}(is |are |remains? |stays? )?(unchanged|as before|omitted)\W*$|(existing|previous|other) (code|methods|imports)\W*$";
    Regex::new(&format!(r"(?im)^\s*(//|/\*)\W*({left_out}|{as_it_was}).*$|^\s*(//|/\*)\s*(\.\.\.|…)\s*(\*/)?\s*$"))
        .expect("a valid pattern")
});

/// Refuses a comment that stands in for code, since writing it would delete that code.
pub fn ensure_whole(new: &str, before: &str) -> Result<()> {
    match PLACEHOLDER.find_iter(new).map(|found| found.as_str().trim()).find(|comment| !before.contains(comment)) {
        Some(comment) => {
            bail!("`{comment}` stands in for code, which would be lost. Use edit_file for a part of a file")
        }
        None => Ok(()),
    }
}

pub fn replace(text: &str, old: &str, new: &str) -> Result<String> {
    ensure!(!old.trim().is_empty(), "`old` is empty; give the text to replace");
    let exact: Vec<_> = starts_of(old, text).into_iter().map(|start| start..start + old.len()).collect();
    let (places, new) = if exact.is_empty() { (loose_matches(text, old), new.trim()) } else { (exact, new) };
    match &places[..] {
        [place] => Ok([&text[..place.start], new, &text[place.end..]].concat()),
        [] => bail!("`old` is not in the file. The nearest lines are:\n{}", nearest_lines(text, old)),
        several => bail!("`old` is in {} places; add more of what surrounds the one that you mean", several.len()),
    }
}

fn loose_matches(text: &str, old: &str) -> Vec<Range<usize>> {
    let kept = || text.char_indices().filter(|(_, c)| !c.is_whitespace());
    let squeezed: String = kept().map(|(_, c)| c).collect();
    let offsets: Vec<usize> = kept().flat_map(|(at, c)| at..at + c.len_utf8()).collect();
    let wanted: String = old.split_whitespace().collect();
    let in_text = |start: usize| offsets[start]..offsets[start + wanted.len() - 1] + 1;
    starts_of(&wanted, &squeezed).into_iter().map(in_text).collect()
}

/// One match is the only one only if no other overlaps it, as two closing braces do within three.
fn starts_of(wanted: &str, text: &str) -> Vec<usize> {
    let mut starts: Vec<_> = text.match_indices(wanted).map(|(start, _)| start).collect();
    if let [only] = starts[..] {
        let next = text.ceil_char_boundary(only + 1);
        starts.extend(text[next..].find(wanted).map(|at| next + at));
    }
    starts
}

fn nearest_lines(text: &str, old: &str) -> String {
    let lines: Vec<_> = text.lines().collect();
    let count = old.trim().lines().count().clamp(1, 12).min(lines.len().max(1));
    let old = excerpt(&old.trim().lines().take(count).collect::<Vec<_>>().join("\n"), LONGEST_HINT);
    let windows = lines.windows(count).map(|window| excerpt(&window.join("\n"), LONGEST_HINT));
    windows.max_by_key(|window| (strsim::sorensen_dice(window, &old) * 1e6) as u32).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_space_may_differ_but_nothing_else() {
        assert_eq!(replace("if (é) {\n    go();\n}\n", "if (é) {\n  go( );", "if (b) {").unwrap(), "if (b) {\n}\n");
        assert!(
            replace("let speed = 1;\nlet x;", "let sped = 1;", "").unwrap_err().to_string().ends_with("let speed = 1;")
        );
    }

    #[test]
    fn an_ambiguous_edit_is_refused() {
        assert!(replace("a(); a();", "a();", "b();").unwrap_err().to_string().contains("2 places"));
        for old in ["}\n}", "} }"] {
            assert!(replace("}\n}\n}", old, "").unwrap_err().to_string().contains("2 places"), "{old}");
        }
    }

    #[test]
    fn an_edit_is_made_where_a_plain_search_finds_one_place_and_nowhere_else() {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let count = |old: &str, text: &str| text.char_indices().filter(|(at, _)| text[*at..].starts_with(old)).count();
        let mut made = [0, 0];
        for seed in 0..5000 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut any =
                |most| (0..rng.usize(1..most)).map(|_| rng.choice(['a', 'é', '猫', ' ', '\n']).unwrap()).collect();
            let (text, old): (String, String) = (any(16), any(6));
            let (exact, loose) = (count(&old, &text), count(&squeezed(&old), &squeezed(&text)));
            let has_one_place = !old.trim().is_empty() && (exact == 1 || (exact == 0 && loose == 1));
            let edited = replace(&text, &old, "X");
            assert_eq!(edited.is_ok(), has_one_place, "{old:?} in {text:?}");
            if let Some((before, after)) = edited.unwrap_or_default().split_once('X') {
                let replaced = text.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)).unwrap();
                assert_eq!(squeezed(replaced), squeezed(&old), "{old:?} in {text:?}");
                assert_eq!(replaced, if exact == 1 { &old } else { replaced.trim() }, "{old:?} in {text:?}");
                made[exact] += 1;
            }
        }
        assert!(made.iter().all(|count| *count > 100), "both ways of matching are tried: {made:?}");
    }

    #[test]
    fn a_comment_that_stands_in_for_code_is_refused() {
        for comment in [
            "// ... rest of the file unchanged",
            "  /* existing code */",
            "// ...",
            "// other methods remain unchanged",
        ] {
            assert!(ensure_whole(&format!("a();\n{comment}\n"), "").is_err(), "{comment}");
        }
        for comment in
            ["// The rest of the row slides down.", "// A blocked move leaves the board and the score unchanged."]
        {
            ensure_whole(comment, "").unwrap();
        }
    }
}
