//! A source file as clean text, and the way back to how its author saves it.

use anyhow::Result;
use opengame_files::{decode, read_bytes, write_whole};
use std::path::Path;

pub struct Source {
    /// Relative to the game folder, with forward slashes.
    pub path: String,
    /// With no byte-order mark, and lines that end in `\n`.
    pub text: String,
    encoding: Encoding,
    has_crlf: bool,
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16(fn(u16) -> [u8; 2]),
}

impl Encoding {
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xef, 0xbb, 0xbf, ..] => Self::MarkedUtf8,
            [0xff, 0xfe, ..] => Self::Utf16(u16::to_le_bytes),
            [0xfe, 0xff, ..] => Self::Utf16(u16::to_be_bytes),
            _ => Self::Utf8,
        }
    }

    fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 | Self::MarkedUtf8 => text.into(),
            Self::Utf16(bytes_of) => text.encode_utf16().flat_map(bytes_of).collect(),
        }
    }
}

impl Source {
    /// `None` if it is not text.
    pub fn read(root: &Path, path: &str, most_bytes: u64) -> Result<Option<Self>> {
        let bytes = read_bytes(&root.join(path), most_bytes)?;
        let encoding = Encoding::of(&bytes);
        let crlf = encoding.encode("\r\n");
        let has_crlf = bytes.contains(&b'\r') && bytes.windows(crlf.len()).any(|window| window == crlf);
        Ok(decode(&bytes).ok().map(|text| Self { path: path.to_owned(), text, encoding, has_crlf }))
    }

    /// Writes other text in its place, in the same encoding and with the same line ends.
    pub fn replace(&self, root: &Path, text: &str) -> Result<()> {
        let mark = if self.has_mark() { "\u{feff}" } else { "" };
        let text = text.replace('\n', if self.has_crlf { "\r\n" } else { "\n" });
        write_whole(&root.join(&self.path), self.encoding.encode(&format!("{mark}{text}")))
    }

    pub fn has_mark(&self) -> bool {
        !matches!(self.encoding, Encoding::Utf8)
    }

    pub fn is_handwritten(&self) -> bool {
        self.path.starts_with("src/") || self.path.starts_with("tests/")
    }

    pub fn is_typescript(&self) -> bool {
        self.path.ends_with(".ts")
    }
}
