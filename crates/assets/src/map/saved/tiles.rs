//! The numbers of a layer's tiles, in each of Tiled's encodings.

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};
use std::io::Read;

pub enum Tiles {
    Numbers(Vec<u32>),
    Base64(String),
}

impl Tiles {
    /// At most one more than `expected`, however far the data would inflate.
    pub fn numbers(&self, compression: &str, expected: usize) -> Result<Vec<u32>> {
        let packed = match self {
            Self::Numbers(numbers) => return Ok(numbers.iter().copied().take(expected + 1).collect()),
            Self::Base64(text) => BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()),
        };
        let packed = packed.ok().context("has a layer that is not valid base64")?;
        let reader: Box<dyn Read> = match compression {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(GzDecoder::new(&packed[..])),
            _ => bail!("has layers that are not CSV, base64, zlib or gzip"),
        };
        let mut bytes = Vec::new();
        reader.take(4 * (expected as u64 + 1)).read_to_end(&mut bytes).ok().context("has a damaged layer")?;
        Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
    }
}

/// An untagged enum would first copy the list, at eight times its size.
impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Tiles;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a list of tile numbers, or base64")
            }

            fn visit_str<E>(self, text: &str) -> Result<Tiles, E> {
                Ok(Tiles::Base64(text.into()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Tiles, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list)).map(Tiles::Numbers)
            }
        }
        deserializer.deserialize_any(Either)
    }
}
