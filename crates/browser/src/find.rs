//! Finds a Chromium-based browser that the user already has.

use std::env;
use std::path::{Path, PathBuf};

const VARIABLE: &str = "OPENGAME_BROWSER";

/// Best first: the headless shell starts three times faster than a whole browser.
const PROGRAMS: [&str; 10] = [
    "chromium-headless-shell",
    "chrome-headless-shell",
    "headless_shell",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
    "chromium",
    "chromium-browser",
];

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NoBrowser {
    #[error("{VARIABLE} is set to {}, which is not a program. Point it at Chrome, Edge or Chromium, or unset it.", .0.display())]
    BadOverride(PathBuf),
    #[error("No Chrome, Edge or Chromium was found. {}, or set {VARIABLE} to the path of one.", how_to_install())]
    NotInstalled,
    #[error(
        "{} cannot start its sandbox, and games are not run without one. On Ubuntu, install Google Chrome from \
         https://www.google.com/chrome, which AppArmor allows one, and set {VARIABLE}=google-chrome. On Debian, run \
         `sudo apt-get install chromium-sandbox`. In a container, allow user namespaces; or run as root there, which \
         leaves the container as the only sandbox.",
        .0.display()
    )]
    NoSandbox(PathBuf),
}

pub fn find() -> Result<PathBuf, NoBrowser> {
    let folders: Vec<_> = env::var_os("PATH").map(|path| env::split_paths(&path).collect()).unwrap_or_default();
    let on_path = |name: &Path| {
        let file = format!("{}{}", name.display(), env::consts::EXE_SUFFIX);
        folders.iter().map(|folder| folder.join(&file)).find(|path| path.is_file())
    };
    if let Some(chosen) = env::var_os(VARIABLE).filter(|value| !value.is_empty()).map(PathBuf::from) {
        let found = if chosen.is_file() { std::path::absolute(&chosen).ok() } else { on_path(&chosen) };
        return found.ok_or(NoBrowser::BadOverride(chosen));
    }
    let found = PROGRAMS.iter().find_map(|name| on_path(Path::new(name)));
    found.or_else(|| usual_places().into_iter().find(|path| path.is_file())).ok_or(NoBrowser::NotInstalled)
}

/// A snap has a /tmp of its own, from which we could not remove a profile. This folder is the same for both.
pub fn profile_folder(program: &Path) -> PathBuf {
    let snap = program.strip_prefix("/snap/bin").ok().and_then(Path::file_stem);
    let common = snap.zip(env::home_dir()).map(|(name, home)| home.join("snap").join(name).join("common"));
    common.unwrap_or_else(env::temp_dir)
}

fn usual_places() -> Vec<PathBuf> {
    let (roots, programs): (Vec<PathBuf>, &[&str]) = match env::consts::OS {
        "macos" => (
            env::home_dir().into_iter().chain(["/".into()]).collect(),
            &[
                "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
                "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
                "Applications/Chromium.app/Contents/MacOS/Chromium",
            ],
        ),
        "windows" => (
            ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"]
                .iter()
                .filter_map(env::var_os)
                .map(Into::into)
                .collect(),
            &[
                r"Google\Chrome\Application\chrome.exe",
                r"Microsoft\Edge\Application\msedge.exe",
                r"Chromium\Application\chrome.exe",
            ],
        ),
        _ => (
            vec!["/".into()],
            &["usr/lib64/chromium-browser/headless_shell", "opt/google/chrome/chrome", "opt/microsoft/msedge/msedge"],
        ),
    };
    programs.iter().flat_map(|program| roots.iter().map(move |root| root.join(program))).collect()
}

fn how_to_install() -> &'static str {
    let release = std::fs::read_to_string("/etc/os-release").unwrap_or_default();
    match env::consts::OS {
        "macos" => "Run `brew install --cask google-chrome`",
        "windows" => "Run `winget install Google.Chrome`",
        _ if release.contains("ubuntu") => "Install Google Chrome from https://www.google.com/chrome",
        _ if release.contains("debian") => "Run `sudo apt-get install chromium-headless-shell`",
        _ if release.contains("fedora") => "Run `sudo dnf install chromium-headless`",
        _ => "Install `chromium` with your package manager",
    }
}
