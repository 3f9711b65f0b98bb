//! The user's npm registry: its settings, and downloads from it.

use crate::NoSuchRelease;
use anyhow::{Context, Result, anyhow, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use reqwest::blocking::Client;
use reqwest::{NoProxy, Proxy, StatusCode, Url, header};
use sha2::{Digest, Sha512};
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const DEFAULT_REGISTRY: &str = "https://registry.npmjs.org";
const RETRY_PAUSES: [Duration; 2] = [Duration::from_millis(300), Duration::from_millis(1500)];
const SILENCE_LIMIT: Duration = Duration::from_secs(60);
/// Past the first [`SILENCE_LIMIT`], a download that is slower than this is taken to have stalled.
const FEWEST_BYTES_A_SECOND: u64 = 2_000;
/// Several times the largest package.
const MOST_BYTES: u64 = 128 << 20;

pub struct Registry {
    settings: HashMap<String, String>,
    client: Client,
}

enum Failure {
    Passing(anyhow::Error),
    Final(anyhow::Error),
    Disk(io::Error),
}

struct Request<'a> {
    package: &'a str,
    path: String,
    accept: &'a str,
    /// npm's hashes, of which the body must have one.
    integrity: Option<&'a str>,
}

impl Registry {
    /// Reads the environment and the user's own `.npmrc`. A game folder's `.npmrc` has no say.
    pub fn of_user() -> Result<Self> {
        let variables: HashMap<_, _> = std::env::vars_os()
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
            .collect();
        let npmrc = npm_variables(&variables)
            .find_map(|(key, value)| (key == "userconfig").then(|| PathBuf::from(value)))
            .or_else(|| Some(dirs::home_dir()?.join(".npmrc")))
            .and_then(|path| opengame_files::read_text(&path, 1 << 20).ok());
        Self::new(&npmrc.unwrap_or_default(), &variables, SILENCE_LIMIT)
    }

    pub fn new(npmrc: &str, variables: &HashMap<String, String>, silence_limit: Duration) -> Result<Self> {
        let from_file = npmrc.lines().filter_map(|line| line.split_once('=')).map(|(key, value)| {
            let value = value.trim().trim_matches(['"', '\'']).to_owned();
            let expanded = variables.iter().fold(value, |text, (name, set)| text.replace(&format!("${{{name}}}"), set));
            (key.trim().to_owned(), expanded)
        });
        let settings: HashMap<_, _> =
            from_file.chain(npm_variables(variables)).filter(|(_, value)| !value.is_empty()).collect();

        let mut client =
            reqwest::blocking::ClientBuilder::from(opengame_http::client()).timeout(silence_limit).no_gzip();
        let proxy = settings.get("https-proxy").or(settings.get("proxy"));
        if let Some(proxy) = proxy.filter(|value| !matches!(value.as_str(), "false" | "null")) {
            let proxy = Proxy::all(proxy).context("npm's proxy setting is not a URL")?;
            client = client.proxy(proxy.no_proxy(NoProxy::from_env()));
        }
        Ok(Self { client: client.build().context("could not set up HTTPS")?, settings })
    }

    /// The answer is kept in a nameless file in `folder`, as it is by [`Self::integrity`].
    pub fn tarball(&self, package: &str, version: &str, integrity: &str, folder: &Path) -> Result<File> {
        let unscoped = package.rsplit('/').next().unwrap_or(package);
        let path = format!("{package}/-/{unscoped}-{version}.tgz");
        self.get(&Request { package, path, accept: "*/*", integrity: Some(integrity) }, folder)
    }

    pub fn integrity(&self, package: &str, version: &str, folder: &Path) -> Result<String> {
        let (path, accept) = (package.replace('/', "%2f"), "application/vnd.npm.install-v1+json, */*");
        let listing = BufReader::new(self.get(&Request { package, path, accept, integrity: None }, folder)?);
        let listing: serde_json::Value = serde_json::from_reader(listing).context("the registry did not send JSON")?;
        let releases = listing["versions"].as_object().context("the registry lists no versions")?;
        let release = releases.get(version).ok_or(NoSuchRelease)?;
        Ok(release["dist"]["integrity"].as_str().context("the registry gives no hash for it")?.to_owned())
    }

    fn get(&self, request: &Request<'_>, folder: &Path) -> Result<File> {
        let scope = request.package.split_once('/').map(|(scope, _)| scope);
        let scoped = scope.and_then(|scope| self.settings.get(&format!("{scope}:registry")));
        let base = scoped.or(self.settings.get("registry")).map_or(DEFAULT_REGISTRY, String::as_str);
        let url = Url::parse(&format!("{}/{}", base.trim_end_matches('/'), request.path))
            .context("npm's registry setting is not a URL")?;
        let mut pauses = RETRY_PAUSES.iter();
        loop {
            let mut file = tempfile::tempfile_in(folder)?;
            match (self.get_once(&url, request, &mut file), pauses.next()) {
                (Ok(()), _) => return Ok(file),
                (Err(Failure::Disk(error)), _) => return Err(error.into()),
                (Err(Failure::Passing(_)), Some(pause)) => std::thread::sleep(*pause),
                (Err(Failure::Passing(cause) | Failure::Final(cause)), _) => bail!(
                    "the registry at {} failed: {}. This download is needed only once: check the network and run the \
                     command again, or set NPM_CONFIG_REGISTRY to use another registry",
                    url.host_str().unwrap_or_default(),
                    cause.root_cause()
                ),
            }
        }
    }

    fn get_once(&self, url: &Url, request: &Request<'_>, file: &mut File) -> Result<(), Failure> {
        let mut asking = self.client.get(url.clone()).header(header::ACCEPT, request.accept);
        if let Some(token) = self.token_for(url) {
            asking = asking.bearer_auth(token);
        }
        // The URL is left out of errors because it may hold a password.
        let response = asking.send().map_err(|error| Failure::Passing(error.without_url().into()))?;
        let status = response.status();
        if !status.is_success() {
            let may_pass = status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS;
            let cause = anyhow!("it answered {status}");
            return Err(if may_pass { Failure::Passing(cause) } else { Failure::Final(cause) });
        }
        let actual = receive(response, file)?;
        match request.integrity.filter(|expected| expected.split_whitespace().all(|hash| hash != actual)) {
            Some(expected) => {
                Err(Failure::Passing(anyhow!("the download has the hash {actual}, but {expected} was expected")))
            }
            None => file.rewind().map_err(Failure::Disk),
        }
    }

    /// npm keys a token by the address it is for: `//host/path/:_authToken`.
    fn token_for(&self, url: &Url) -> Option<&str> {
        let address = url.as_str().strip_prefix(url.scheme())?.strip_prefix(':')?;
        self.settings.iter().find_map(|(key, token)| {
            let prefix = key.strip_suffix(":_authToken")?.trim_end_matches('/');
            address.strip_prefix(prefix)?.starts_with('/').then_some(token.as_str()).filter(|_| !prefix.is_empty())
        })
    }
}

/// Gives the body's hash, as npm writes it.
fn receive(mut body: impl Read, file: &mut File) -> Result<String, Failure> {
    let (began, mut received, mut hash, mut buffer) = (Instant::now(), 0, Sha512::new(), vec![0; 1 << 16]);
    loop {
        let count = body.read(&mut buffer).map_err(|error| Failure::Passing(error.into()))?;
        received += count as u64;
        if count == 0 {
            return Ok(format!("sha512-{}", BASE64_STANDARD.encode(hash.finalize())));
        } else if received > MOST_BYTES {
            return Err(Failure::Final(anyhow!("it sent more than {} MB", MOST_BYTES >> 20)));
        } else if began.elapsed().saturating_sub(SILENCE_LIMIT).as_secs() * FEWEST_BYTES_A_SECOND > received {
            return Err(Failure::Passing(anyhow!("the download has stalled")));
        }
        hash.update(&buffer[..count]);
        file.write_all(&buffer[..count]).map_err(Failure::Disk)?;
    }
}

/// `NPM_CONFIG_HTTPS_PROXY`, in any letter case, is the setting `https-proxy`.
fn npm_variables(variables: &HashMap<String, String>) -> impl Iterator<Item = (String, String)> {
    variables.iter().filter_map(|(name, value)| {
        Some((name.to_lowercase().strip_prefix("npm_config_")?.replace('_', "-"), value.clone()))
    })
}
