//! Names a licence from its text, as an SPDX identifier.

use anyhow::{Result, ensure};
use opengame_files::BadInput;
use std::path::Path;

pub const UNKNOWN: &str = "unknown";
pub const PERMISSIVE: &str = "MIT,Apache-2.0,BSD-2-Clause,BSD-3-Clause,ISC,0BSD,Zlib,CC0-1.0,Unlicense,CC-BY-4.0";

/// Phrases that a licence's text has, all of them. The first match wins, so the stricter and longer come first.
const PHRASES: [(&str, &[&str]); 21] = [
    (UNKNOWN, &["commons clause"]),
    ("MPL-2.0", &["mozilla public license", "2 0"]),
    ("AGPL-3.0", &["gnu affero general public license version 3"]),
    ("LGPL-3.0", &["gnu lesser general public license version 3"]),
    ("LGPL-2.1", &["gnu lesser general public license version 2 1"]),
    ("GPL-3.0", &["gnu general public license", "version 3"]),
    ("GPL-2.0", &["gnu general public license", "version 2"]),
    (UNKNOWN, &["general public license"]),
    ("Unlicense", &["free and unencumbered software released into the public domain"]),
    ("CC-BY-NC-4.0", &["attribution noncommercial 4 0"]),
    ("CC-BY-SA-4.0", &["attribution sharealike 4 0"]),
    (UNKNOWN, &["noncommercial"]),
    (UNKNOWN, &["non commercial"]),
    ("CC-BY-4.0", &["attribution 4 0 international"]),
    ("CC0-1.0", &["cc0 1 0"]),
    ("Apache-2.0", &["apache license", "version 2 0"]),
    ("MIT", &["permission is hereby granted free of charge", "without restriction"]),
    ("BSD-3-Clause", &["redistribution and use in source and binary forms", "endorse or promote"]),
    ("BSD-2-Clause", &["redistribution and use in source and binary forms"]),
    ("ISC", &["for any purpose with or without fee is hereby granted"]),
    ("Zlib", &["altered source versions must be plainly marked"]),
];
const HEADER_CHARACTERS: usize = 1500;

pub fn is_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_code = [".js", ".ts", ".json", ".html"].iter().any(|end| name.ends_with(end));
    !is_code && ["license", "licence", "copying", "unlicense"].iter().any(|start| name.starts_with(start))
}

pub fn of_text(text: &str) -> &'static str {
    recognised(text).unwrap_or(if text.trim_start().starts_with("MIT License") { "MIT" } else { UNKNOWN })
}

fn recognised(text: &str) -> Option<&'static str> {
    let lowered = text.to_lowercase();
    let words: Vec<_> = lowered.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let plain = words.join(" ");
    PHRASES.iter().find(|(_, phrases)| phrases.iter().all(|phrase| plain.contains(phrase))).map(|(name, _)| *name)
}

/// What a file says of itself, which wins over its folder's licence.
pub fn in_header(text: &str) -> Option<String> {
    let header = &text[..text.floor_char_boundary(HEADER_CHARACTERS)];
    match header.split_once("SPDX-License-Identifier:") {
        Some((_, rest)) => Some(rest.lines().next()?.trim_end_matches(['*', '/', '-', '>', ' ']).trim().into()),
        None => recognised(header).map(String::from),
    }
}

/// With a choice (`A OR B`), one is enough. Anything more involved needs every part.
pub fn is_permitted(expression: &str, permitted: &[String]) -> bool {
    let words: Vec<_> = expression.split([' ', '(', ')']).filter(|word| !word.is_empty()).collect();
    let is_listed = |name: &&str| {
        let name = name.trim_end_matches("-only").trim_end_matches("-or-later");
        permitted.iter().any(|listed| listed.eq_ignore_ascii_case(name))
    };
    let mut names = words.iter().copied().filter(|word| !["OR", "AND"].contains(word));
    if words.contains(&"OR") && !words.contains(&"AND") {
        return names.any(|name| is_listed(&name));
    }
    !words.is_empty() && names.all(|name| is_listed(&name))
}

pub fn ensure_well_formed(licences: &[String]) -> Result<()> {
    for name in licences {
        let is_identifier = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-.+".contains(c));
        ensure!(is_identifier, BadInput(format!("{name:?} is not an SPDX identifier, such as MIT or Apache-2.0")));
    }
    Ok(())
}
