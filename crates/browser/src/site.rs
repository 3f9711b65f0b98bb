//! What a page can load. Every request is answered from here, so no port is open and none is contacted.

use crate::connection::lock;
use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

/// A made-up origin, in a top-level domain that is reserved never to exist.
pub const ORIGIN: &str = "https://game.test";

/// Request interception does not see WebSockets, so they are refused here.
const POLICY: &str = "connect-src https: data: blob:; form-action 'none'; upgrade-insecure-requests";

pub trait Site: Send + Sync {
    fn answer(&self, url: &str) -> Reply;
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reply {
    File {
        mime: &'static str,
        body: Vec<u8>,
    },
    NotFound,
    /// The request fails as it would offline. A refused navigation leaves the page where it is.
    Refused,
    /// The browser makes the request itself.
    Passed,
}

/// Files on disk, and servers on 127.0.0.1 if the browser was launched to reach them. It is not for playtests.
pub struct ThisMachine;

impl Site for ThisMachine {
    fn answer(&self, url: &str) -> Reply {
        if url.starts_with("http://127.0.0.1:") || url.starts_with("file:") { Reply::Passed } else { Reply::Refused }
    }
}

impl Reply {
    pub fn file(name: impl AsRef<Path>, body: Vec<u8>) -> Self {
        Self::File { mime: mime_guess::from_path(name).first_raw().unwrap_or("application/octet-stream"), body }
    }

    /// The DevTools command that gives this reply.
    pub(crate) fn command(self, request: &Value) -> (&'static str, Value) {
        let (status, mime, body) = match self {
            Self::File { mime, body } => (200, mime, body),
            Self::NotFound => (404, "text/plain", Vec::new()),
            Self::Passed => return ("Fetch.continueRequest", json!({ "requestId": request })),
            Self::Refused => return ("Fetch.failRequest", json!({ "requestId": request, "errorReason": "Aborted" })),
        };
        let headers =
            [("Content-Type", mime), ("Access-Control-Allow-Origin", "*"), ("Content-Security-Policy", POLICY)];
        let headers = headers.map(|(name, value)| json!({ "name": name, "value": value }));
        let mut params = json!({ "requestId": request, "responseCode": status, "responseHeaders": headers });
        params["body"] = Value::String(BASE64_STANDARD.encode(body));
        ("Fetch.fulfillRequest", params)
    }
}

/// A folder as a strict web server would show it.
pub struct Folder {
    root: PathBuf,
    /// For each folder that has been looked in, its names by their lower case.
    listings: Mutex<HashMap<PathBuf, HashMap<String, Vec<String>>>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Missing {
    Absent,
    /// The file exists as this path, which only some file systems would take for the same.
    OtherCase(String),
    /// The path, or a link on it, leads out of the folder.
    Outside,
}

impl Folder {
    pub fn new(root: &Path) -> io::Result<Self> {
        Ok(Self { root: root.canonicalize()?, listings: Mutex::default() })
    }

    /// Reads the file at the path of a URL, which may be percent-encoded.
    pub fn read(&self, url_path: &str) -> Result<Vec<u8>, Missing> {
        let decoded = percent_decode_str(url_path).decode_utf8_lossy();
        let asked: Vec<_> = decoded.split('/').filter(|name| !name.is_empty()).collect();
        let mut path = self.root.clone();
        let mut spelt = Vec::new();
        // Each name is looked up in its folder's listing, so `..` and other spellings find nothing on any platform.
        for name in &asked {
            let found = self.spelling(&path, name).ok_or(Missing::Absent)?;
            path = path.join(&found).canonicalize().map_err(|_| Missing::Absent)?;
            if !path.starts_with(&self.root) {
                return Err(Missing::Outside);
            }
            spelt.push(found);
        }
        match (path.is_file(), spelt == asked) {
            (false, _) => Err(Missing::Absent),
            (true, false) => Err(Missing::OtherCase(spelt.join("/"))),
            (true, true) => fs::read(path).map_err(|_| Missing::Absent),
        }
    }

    /// The name itself if the folder has it, or else one that differs only in letter case.
    fn spelling(&self, folder: &Path, name: &str) -> Option<String> {
        let mut listings = lock(&self.listings);
        let listing = listings.entry(folder.to_owned()).or_insert_with(|| {
            let mut listing = HashMap::<_, Vec<_>>::new();
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let name = entry.file_name().to_string_lossy().into_owned();
                listing.entry(name.to_lowercase()).or_default().push(name);
            }
            listing
        });
        listing.get(&name.to_lowercase())?.iter().max_by_key(|found| *found == name).cloned()
    }
}
