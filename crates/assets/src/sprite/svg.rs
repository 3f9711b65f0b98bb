//! Checks a drawing from `art/`: that it stands alone, and that drawing it will not take long.

use crate::canvas::Vector;
use anyhow::{Context, Result, anyhow, ensure};
use opengame_finding::excerpt;
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};
use std::collections::HashMap;

/// What to tell a model that is to draw a sprite.
pub const SVG_RULES: &str = "art/KEY.svg replaces the picture of the sprite KEY. Draw one thing, facing right, in \
    bold flat colours, with no background, outline or shadow: it is trimmed, fitted to the sprite's size, outlined \
    and lit for you. Use only svg, g, defs, use, path, rect, circle, ellipse, line, polyline, polygon, clipPath and \
    gradients, with no dashes; at most 500 elements and 64 KB.";

const MOST_BYTES: usize = 64 << 10;
const MOST_ELEMENTS: usize = 500;
/// Counting an element again each time that it is referred to.
const MOST_DRAWN: usize = 2000;
const MOST_DRAWN_BYTES: usize = 2 * MOST_BYTES;
/// Such as `blur(2px)`. Each goes over the whole picture.
const MOST_FILTERS: usize = 32;
const MOST_STYLE_BYTES: usize = 8 << 10;
const DEEPEST: usize = 24;
const ELEMENTS: &str = "svg g defs use path rect circle ellipse line polyline polygon clipPath linearGradient \
    radialGradient stop title desc style";
const NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// An error reads on from the file's name.
pub fn read(bytes: &[u8]) -> Result<Vector> {
    let text = &opengame_files::decode(bytes).map_err(|error| anyhow!("cannot be read ({error})"))?;
    ensure!(text.len() <= MOST_BYTES, "is larger than {} KB", MOST_BYTES >> 10);
    // Counted before parsing, which recurses.
    let elements = text.matches('<').count() - text.matches("</").count();
    ensure!(elements <= MOST_ELEMENTS, "has over {MOST_ELEMENTS} elements");
    ensure!(!text.contains("<!ENTITY"), "declares entities, which are not supported");
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document =
        Document::parse_with_options(text, options).map_err(|error| anyhow!("is not valid SVG ({error})"))?;

    let mut walk = Walk::default();
    for (id, node) in document.descendants().filter_map(|node| Some((node.attribute("id")?, node))) {
        ensure!(walk.named.insert(id, node).is_none(), "has two elements with one id");
    }
    let sheets = document.descendants().filter(|node| node.tag_name().name() == "style");
    walk.style_sheet(&String::from_iter(sheets.flat_map(|sheet| sheet.children()).filter_map(text_of)))?;
    walk.element(document.root_element(), 0)?;

    let vector = Vector::parse_document(text).map_err(|error| anyhow!("is not valid SVG ({})", error.root_cause()))?;
    vector.probe().ok().context("draws nothing")?;
    Ok(vector)
}

/// Visits elements as often as they would be drawn.
#[derive(Default)]
struct Walk<'a> {
    named: HashMap<&'a str, Node<'a, 'a>>,
    drawn: usize,
    drawn_bytes: usize,
    filters: usize,
}

impl<'a> Walk<'a> {
    fn element(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<()> {
        let name = node.tag_name().name();
        // An editor's own notes, which are never drawn.
        if name == "metadata" || node.tag_name().namespace().is_some_and(|namespace| namespace != NAMESPACE) {
            return Ok(());
        }
        self.drawn += 1;
        self.drawn_bytes += node.attributes().map(|attribute| attribute.value().len()).sum::<usize>();
        ensure!(depth <= DEEPEST, "nests over {DEEPEST} deep, or refers to itself");
        ensure!(self.drawn <= MOST_DRAWN, "repeats its parts into over {MOST_DRAWN} elements");
        ensure!(self.drawn_bytes <= MOST_DRAWN_BYTES, "repeats its parts into over {} KB", MOST_DRAWN_BYTES >> 10);
        for attribute in node.attributes() {
            let properties = match attribute.name() {
                "style" => declarations(attribute.value())?,
                name => vec![(name, attribute.value())],
            };
            for (name, value) in properties {
                self.filters += if name == "filter" { value.matches('(').count() } else { 0 };
                ensure!(self.filters <= MOST_FILTERS, "applies over {MOST_FILTERS} filters");
                self.targets_of(name, value)?.into_iter().try_for_each(|target| self.element(target, depth + 1))?;
            }
        }
        let is_known = ELEMENTS.split_whitespace().any(|known| known == name);
        ensure!(is_known, "uses <{}>, which is not supported", excerpt(name, 60));
        node.children().filter(Node::is_element).try_for_each(|child| self.element(child, depth + 1))
    }

    /// Rules as editors write them. Matching a selector of several parts can take exponential time.
    fn style_sheet(&mut self, css: &str) -> Result<()> {
        ensure!(css.len() <= MOST_STYLE_BYTES, "has over {} KB of style sheets", MOST_STYLE_BYTES >> 10);
        for rule in css.split('}').filter(|rule| !rule.trim().is_empty()) {
            let is_plain = |selector: &str| selector.trim().chars().all(|c| c.is_alphanumeric() || ".#_-".contains(c));
            let parts = rule.split_once('{').filter(|(selectors, _)| selectors.split(',').all(is_plain));
            let (_, body) = parts.context("has a style rule that is not for a plain class, id or element")?;
            for (name, value) in declarations(body)? {
                // How often anything else would be drawn is not known here.
                ensure!(name != "filter" || value == "none", "has a style rule with a filter");
                for target in self.targets_of(name, value)? {
                    ensure!(target.tag_name().name().ends_with("Gradient"), "has a style rule with a clip or a mask");
                    self.element(target, 1)?;
                }
            }
        }
        Ok(())
    }

    /// Checks a property, and gives the elements that it refers to.
    fn targets_of(&self, name: &str, value: &str) -> Result<Vec<Node<'a, 'a>>> {
        let urls = value.split("url(").skip(1).map(|rest| rest.split(')').next().unwrap_or(rest));
        let ids = urls.chain((name == "href").then_some(value)).map(|target| {
            target.trim_matches([' ', '"', '\'']).strip_prefix('#').context("refers to a file or to the network")
        });
        let targets = ids.collect::<Result<Vec<_>>>()?.into_iter().filter_map(|id| self.named.get(id).copied());
        let is_dashed = (name.contains("dasharray") || value.contains("dasharray")) && value != "none";
        ensure!(!is_dashed, "has a dashed line, which is not supported");
        let is_geometry = matches!(name, "d" | "r" | "rx" | "ry" | "points" | "transform" | "stroke-width");
        ensure!(!(is_geometry && has_huge_number(value)), "has a huge number in `{name}`");
        Ok(targets.collect())
    }
}

fn text_of<'a>(node: Node<'a, 'a>) -> Option<&'a str> {
    node.text().filter(|_| node.is_text())
}

fn declarations(css: &str) -> Result<Vec<(&str, &str)>> {
    ensure!(!css.contains("/*") && !css.contains('{'), "has a comment or a nested rule in its styles");
    Ok(css.split(';').filter_map(|it| it.split_once(':')).map(|(name, value)| (name.trim(), value.trim())).collect())
}

/// A vast arc is cut into millions of curves.
fn has_huge_number(value: &str) -> bool {
    let spaced = value.replace(['E', 'e'], "e").replace("e+", "e").replace("e-", " ");
    let mut numbers = spaced.split(|c: char| !(c.is_ascii_digit() || c == '.' || c == 'e'));
    numbers.any(|number| {
        let has_exponent = number.split('e').skip(1).any(|after| after.starts_with(|c: char| c.is_ascii_digit()));
        has_exponent || number.bytes().take_while(u8::is_ascii_digit).count() > 9
    })
}
