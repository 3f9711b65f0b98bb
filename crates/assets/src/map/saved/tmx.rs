//! Tiled's XML format. A group adds nothing to its layers, so it is passed over.

use super::{Layer, MOST_LAYERS, Map, Object, Tiles, Tileset};
use anyhow::{Context, Result, anyhow, bail, ensure};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::str::FromStr;

pub fn parse(text: &str) -> Result<Map> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    read_map(&mut reader).map_err(|fault| {
        let line = text.bytes().take(reader.buffer_position() as usize).filter(|byte| *byte == b'\n').count() + 1;
        anyhow!("is not a whole Tiled map (line {line}: {})", opengame_finding::excerpt(&fault.to_string(), 200))
    })
}

fn read_map(reader: &mut Reader<&[u8]>) -> Result<Map> {
    let mut map = Map::default();
    // One layer too many is enough to be refused.
    while map.layers.len() <= MOST_LAYERS && !map.infinite {
        match reader.read_event()? {
            Event::Start(tag) => read_element(&tag, reader, &mut map)?,
            Event::End(tag) if tag.name().0 == "map" => break,
            Event::Eof => bail!("there is no </map>"),
            _ => {}
        }
    }
    Ok(map)
}

fn read_element(tag: &BytesStart, reader: &mut Reader<&[u8]>, map: &mut Map) -> Result<()> {
    let text = |name| attribute::<String>(tag, name);
    match (tag.name().0, map.layers.last_mut()) {
        ("map", _) => {
            (map.width, map.height) = (attribute(tag, "width")?, attribute(tag, "height")?);
            (map.tilewidth, map.tileheight) = (attribute(tag, "tilewidth")?, attribute(tag, "tileheight")?);
            map.infinite = text("infinite")? == "1";
        }
        ("layer" | "objectgroup", _) => map.layers.push(Layer {
            width: attribute(tag, "width")?,
            height: attribute(tag, "height")?,
            ..Layer::default()
        }),
        ("data", Some(layer)) => {
            let inner = reader.read_text(tag.name())?;
            let inner = inner.trim().trim_start_matches("<![CDATA[").trim_end_matches("]]>");
            layer.compression = text("compression")?;
            layer.data = Some(tiles(&text("encoding")?, inner)?);
        }
        ("object", Some(layer)) => layer.objects.push(Object {
            name: text("name")?,
            class: text("type")? + &text("class")?,
            gid: attribute(tag, "gid")?,
            x: attribute(tag, "x")?,
            y: attribute(tag, "y")?,
            width: attribute(tag, "width")?,
            height: attribute(tag, "height")?,
        }),
        ("group", _) => {}
        // A tileset holds objects of its own, which are the shapes of its tiles.
        (name, _) => {
            if name == "tileset" {
                let source = Some(text("source")?).filter(|source| !source.is_empty());
                map.tilesets.push(Tileset { firstgid: attribute(tag, "firstgid")?, name: text("name")?, source });
            }
            reader.read_to_end(tag.name())?;
        }
    }
    Ok(())
}

fn tiles(encoding: &str, text: &str) -> Result<Tiles> {
    if encoding == "base64" {
        return Ok(Tiles::Base64(text.into()));
    }
    ensure!(encoding == "csv", "its layers are not CSV, base64, zlib or gzip");
    let numbers = text.trim_end().trim_end_matches(',').split(',').map(|number| number.trim().parse().ok());
    numbers.collect::<Option<_>>().map(Tiles::Numbers).context("a tile is not a number")
}

/// Tiled leaves out an attribute that is zero or empty.
fn attribute<T: FromStr + Default>(tag: &BytesStart, name: &str) -> Result<T> {
    let Some(found) = tag.try_get_attribute(name)? else { return Ok(T::default()) };
    let value = found.normalized_value(XmlVersion::Implicit1_0)?;
    value.parse().ok().with_context(|| format!("`{name}` is not a fitting number"))
}
