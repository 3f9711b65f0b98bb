//! A game as one HTML file, or as a zip for itch.io.

use crate::page::Page;
use anyhow::{Context, Result, ensure};
use opengame_build::{GAME_MAP, GAME_PAGE};
use opengame_design::DESIGN_FILE;
use opengame_files::{BadInput, Scratch, blame_the_input, write_through_link};
use opengame_finding::Finding;
use opengame_project::Project;
use opengame_skills::Skills;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use zip::write::{SimpleFileOptions, ZipWriter};

const CREDITS: &str = "CREDITS.md";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Html,
    Zip,
}

impl Format {
    /// By the file's ending.
    pub fn of(file: &Path) -> Result<Self> {
        match file.extension().map(|end| end.to_string_lossy().to_lowercase()).as_deref() {
            Some("html" | "htm") => Ok(Self::Html),
            Some("zip") => Ok(Self::Zip),
            _ => Err(BadInput(format!("{} must end in .html or .zip", file.display())).into()),
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Zip => "zip",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Export {
    /// Absent if the present sources give no game that can be published. The findings say why.
    pub bytes: Option<Vec<u8>>,
    pub findings: Vec<Finding>,
}

/// Builds the present sources; an earlier build is never taken for them.
pub fn export(project: &Project, skills: &Skills, format: Format) -> Result<Export> {
    let checked = opengame_agent::check(project, skills)?;
    let mut findings = checked.findings;
    if !checked.bundled {
        return Ok(Export { bytes: None, findings });
    }
    if let Some(leak) = private_source_in_bundle(project)? {
        findings.insert(0, leak);
        return Ok(Export { bytes: None, findings });
    }
    let page = without_comments(&fs::read_to_string(project.path(GAME_PAGE)?)?)?;
    let bytes = match format {
        Format::Html => page.into_bytes(),
        Format::Zip => zipped(&[("index.html", &page), (CREDITS, &project.read(CREDITS)?)])?,
    };
    Ok(Export { bytes: Some(bytes), findings })
}

/// The file is replaced whole, or left as it was.
pub fn export_to(project: &Project, skills: &Skills, file: &Path) -> Result<Export> {
    let format = Format::of(file)?;
    ensure!(!file.is_dir(), BadInput(format!("{} is a folder", file.display())));
    let vite_page = project.root().join("index.html").canonicalize().ok();
    ensure!(
        file.canonicalize().ok().is_none_or(|file| Some(file) != vite_page),
        BadInput(format!("{} is one of the game's own files; choose another name or folder", file.display()))
    );
    let export = export(project, skills, format)?;
    if let Some(bytes) = &export.bytes {
        write_through_link(file, bytes).map_err(blame_the_input)?;
    }
    Ok(export)
}

/// The design holds the prompt and the requirements' quotes, and the tests hold the scenarios.
fn private_source_in_bundle(project: &Project) -> Result<Option<Finding>> {
    let map: serde_json::Value = serde_json::from_slice(&fs::read(project.path(GAME_MAP)?)?)?;
    let mut sources = map["sources"].as_array().into_iter().flatten().filter_map(|source| source.as_str());
    let private = sources.find(|source| source.starts_with(DESIGN_FILE) || source.starts_with("tests/"));
    Ok(private.map(|source| {
        let message = format!(
            "The game's code imports {source}, which would publish the prompt or the scenarios. \
             Import `design` from generated/game instead."
        );
        Finding::error("private-import", message)
    }))
}

/// The bundler keeps some comments, and a model's comments often quote the prompt. Licence comments stay.
fn without_comments(page: &str) -> Result<String> {
    let page = Page::of(page).context("the built page has no script")?;
    let stage = Scratch::new()?;
    fs::write(stage.path().join("game.js"), page.script)?;
    let options = ["game.js", "--minify-whitespace", "--supported:inline-script=true", "--log-level=error"];
    let outcome = opengame_build::run_esbuild(stage.path(), &options)?;
    ensure!(outcome.succeeded, "esbuild failed: {}", outcome.output.trim());
    Ok(page.with_script(&outcome.output))
}

fn zipped(files: &[(&str, &str)]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Deflated))?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
