//! From the text of `game.json` to a design and all of its findings.

use crate::fault::{Faults, Place};
use crate::{Catalog, DESIGN_FILE, Design, FORMAT, Origin, rules, schema, tree};
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions, ast};
use opengame_finding::{Finding, any_error, excerpt};
use serde_json::Value;

pub const MAX_DESIGN_BYTES: u64 = 2 << 20;

#[derive(Debug, Clone, Default)]
pub struct Reading {
    /// Absent if any finding is an error.
    pub design: Option<Design>,
    pub findings: Vec<Finding>,
}

pub fn read(text: &str, catalog: &Catalog) -> Reading {
    read_with(text, catalog, None)
}

/// `origin`, if given, stands in place of whatever the text says of it.
pub fn read_with(text: &str, catalog: &Catalog, origin: Option<&Origin>) -> Reading {
    let line_ends = Vec::from_iter(text.match_indices('\n').map(|(offset, _)| offset));
    let locate = |offset: usize, finding: Finding| {
        finding.at(DESIGN_FILE, line_ends.partition_point(|end| *end < offset) as u32 + 1)
    };
    let refusal = |finding: Finding| Reading { design: None, findings: vec![finding] };
    let tree = match parse(text) {
        Ok(tree) => tree,
        Err((offset, rule, message)) => return refusal(locate(offset, Finding::error(rule, message))),
    };

    let mut value = Value::from(tree.clone());
    make_whole(&mut value);
    let [format, written_origin] =
        ["format", "origin"].map(|field| value.as_object_mut().and_then(|it| it.shift_remove(field)));
    if let Some(format) = format.filter(|format| *format != FORMAT) {
        let message = format!(
            "This design has format {}; this opengame reads only the number {FORMAT}. A higher one needs a newer opengame.",
            excerpt(&format.to_string(), 20)
        );
        return refusal(Finding::error("design-format", message).in_file(DESIGN_FILE));
    }

    let mut faults = Faults::default();
    tree::report_repeats(&tree, &Place::default(), &mut faults);
    schema::conform(&mut value, &mut faults);
    value["origin"] = origin.map(|origin| serde_json::json!(origin)).or(written_origin).unwrap_or_default();
    schema::conform_origin(&mut value["origin"], &mut faults);
    faults.mark_as_mended();
    let mut design = serde_json::from_value::<Design>(value);
    match &mut design {
        Ok(design) => {
            tidy_maps(design);
            rules::check(design, catalog, &mut faults);
        }
        Err(error) => faults.error("design-shape", &Place::of("game"), error.to_string()),
    }
    let located = faults.into_listed().map(|(place, finding)| locate(tree::offset_of(&tree, &place.0), finding));
    let mut findings = Vec::from_iter(located);
    findings.sort_by_key(|finding| (finding.severity, finding.line));
    Reading { design: design.ok().filter(|_| !any_error(&findings)), findings }
}

/// An error has its offset, rule and message.
fn parse(text: &str) -> Result<ast::Value<'_>, (usize, &'static str, String)> {
    if text.len() as u64 > MAX_DESIGN_BYTES {
        return Err((0, "design-limit", format!("The design is larger than {} MB.", MAX_DESIGN_BYTES >> 20)));
    }
    let options = ParseOptions { allow_non_finite_numbers: false, ..Default::default() };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options);
    let parsed = parsed.map_err(|error| match error.kind() {
        ParseErrorKind::NestingDepthExceeded => (error.range().start, "design-limit", tree::too_deep()),
        other => (error.range().start, "design-syntax", format!("This is not JSON: {other}.")),
    })?;
    let Some(tree @ ast::Value::Object(_)) = parsed.value else {
        return Err((0, "design-syntax", "The design must be one JSON object.".into()));
    };
    tree::within_limits(&tree, 0, &mut 0).map_err(|(offset, message)| (offset, "design-limit", message))?;
    Ok(tree)
}

/// A pasted row brings white space that cannot be seen: tabs or a line end after it, and no-break spaces.
fn tidy_maps(Design { levels, legend, .. }: &mut Design) {
    let is_stray = |mark: char| mark.is_whitespace() && !legend.contains_key(&mark);
    for row in levels.iter_mut().flat_map(|level| &mut level.map) {
        let kept = row.trim_end_matches(|mark: char| is_stray(mark) && mark.is_control());
        *row = kept.replace(|mark: char| is_stray(mark) && !mark.is_control(), " ");
    }
}

/// JSON has one kind of number, and some tools write 48 as 48.0.
fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(entries) => entries.values_mut().for_each(make_whole),
        _ => {
            if let Some(whole) = value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e15) {
                *value = Value::from(whole as i64);
            }
        }
    }
}
