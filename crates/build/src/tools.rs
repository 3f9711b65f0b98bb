//! The pinned native compiler and bundler, and how they are run.

use anyhow::{Context, Result, bail, ensure};
use opengame_packages::{PHASER, Package};
use opengame_process::Tethered;
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

/// A type can be written that takes hours to check.
const TIME_LIMIT: Duration = Duration::from_secs(120);

const fn typescript(name: &'static str, integrity: &'static str) -> Package {
    Package { name, version: "7.1.2", integrity }
}

const fn esbuild(name: &'static str, integrity: &'static str) -> Package {
    Package { name, version: "0.28.2", integrity }
}

fn native_packages() -> Result<[Package; 2]> {
    Ok(match (OS, ARCH) {
        ("linux", "x86_64") => [
            typescript(
                "@typescript/typescript-linux-x64",
                "sha512-LSv/JtN5OWFCbptROBUlqgGaYF1f7oF8jDCvrZiGIUQJZZEfCWI6QPVzV3L/o8at0PavPSzrjVhfUPdpJvg0cg==",
            ),
            esbuild(
                "@esbuild/linux-x64",
                "sha512-4xTZr1FUmSoQW4XIWmit3tzQrUTZM+N3P0XV8xROKYF50XfI7xeO90+1bZvNwxIufQ9hDQVRJH5YhgPVF8A/HQ==",
            ),
        ],
        ("linux", "aarch64") => [
            typescript(
                "@typescript/typescript-linux-arm64",
                "sha512-zq0kYEeJC23DfgGqh8muxOJEAhNxbWpsHpjz1iSex7sO7mX5tGZsLPmIGQO7IkJPQYNLxSQRX4FHpvH094uT1w==",
            ),
            esbuild(
                "@esbuild/linux-arm64",
                "sha512-pW4AC0P3it8c7do9MVM4p51FzHzdM/TZrerurgRcHJ2WTa1VQ1CIq18xncfpBJw4ojkiZZrKW2yIBWBP92j6Ug==",
            ),
        ],
        ("macos", "x86_64") => [
            typescript(
                "@typescript/typescript-darwin-x64",
                "sha512-M6lYqP/RRk/R7qhC1/1w529Ta9j+xPmPC07VVqJffPRDcSeV6gapFu3z6kpjv8pt5D3ukjjonG7OZ+6laa4A9Q==",
            ),
            esbuild(
                "@esbuild/darwin-x64",
                "sha512-uq6suIWYP37qzGddBKPw5QEQPi6HiLGsO7UmkpfyaYNQ3D+rN6w6WfwH+nuqcGXWvawGwxOEroO4YGnFh95azw==",
            ),
        ],
        ("macos", "aarch64") => [
            typescript(
                "@typescript/typescript-darwin-arm64",
                "sha512-ROVgh8dtipoZEPF/9iT0KXjmSYYqEvJkE0lZ04hCOXuJM7aaZk/cqorkjTTxTg5flNNmgTkinIMKLso7xsqQAA==",
            ),
            esbuild(
                "@esbuild/darwin-arm64",
                "sha512-n4KqkOQrraxHJcgjM1RvwbigfQKIKJVpM7xp+KsxiyUSrRdIXnt73VhrPAx0fV44hgfmIVKjxMN9J1t5jySVkw==",
            ),
        ],
        ("windows", "x86_64") => [
            typescript(
                "@typescript/typescript-win32-x64",
                "sha512-SNVdGaIOq1Ju3DwgbFp6ZgO3mLjR2Glav8VZkTVcfl3yrVVnU5XXKHLHzSNuuQzh/eB72A/+ekqeJ3vr8ofvgQ==",
            ),
            esbuild(
                "@esbuild/win32-x64",
                "sha512-5ebpxr3nWMzrL/rnUI755Jkuee0bHL/Gq0WTF9lvcpv73wAp5eu8MfBUgWK9bhWvZjj7yX8etf/8tI8Ney695g==",
            ),
        ],
        ("windows", "aarch64") => [
            typescript(
                "@typescript/typescript-win32-arm64",
                "sha512-rX04yghyJ/j+MHeTZ4tF+UEGxJd5ou3vN8/MhEP1HyiGwxDx+di6AWv7jfQppBW5L31d9eIraIgkI64SDwYiFA==",
            ),
            esbuild(
                "@esbuild/win32-arm64",
                "sha512-PIhhEkE9uPBleRBrQEJpUn7MBnibZzbGzYWPmY3x+YoVg/95zbjB4CxPPOQ8l5tYYM4mMaCthF8/1DIfBQQyWQ==",
            ),
        ],
        _ => bail!("games are built on Linux, macOS or Windows, on x64 or arm64; this is {OS} on {ARCH}"),
    })
}

/// Everything that a check downloads: Phaser, and TypeScript and esbuild where they exist for this platform.
pub fn packages() -> Vec<Package> {
    std::iter::once(PHASER).chain(native_packages().into_iter().flatten()).collect()
}

/// The folder with the compiler and its `lib.*.d.ts`.
pub fn typescript_dir() -> Result<PathBuf> {
    Ok(native_packages()?[0].dir()?.join("lib"))
}

pub struct Outcome {
    pub succeeded: bool,
    pub output: String,
}

pub fn run_tsc(dir: &Path, arguments: &[&str]) -> Result<Outcome> {
    run(&typescript_dir()?.join(format!("tsc{EXE_SUFFIX}")), dir, arguments)
}

pub fn run_esbuild(dir: &Path, arguments: &[&str]) -> Result<Outcome> {
    let program = if cfg!(windows) { "esbuild.exe" } else { "bin/esbuild" };
    run(&native_packages()?[1].dir()?.join(program), dir, arguments)
}

fn run(program: &Path, dir: &Path, arguments: &[&str]) -> Result<Outcome> {
    let (mut reader, writer) = std::io::pipe()?;
    let mut command = Command::new(program);
    command.args(arguments).current_dir(dir).stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    // Both are Go programs that end before collecting garbage would pay.
    command.envs([("GOGC", "off"), ("GOMEMLIMIT", "1GiB")]);
    // Go trusts PWD over the real working directory, which would put a link's name into paths.
    command.env_remove("PWD");
    let mut running = Tethered::spawn(&mut command).with_context(|| format!("could not run {}", program.display()))?;
    // It holds the pipe's other end, which would never close.
    drop(command);
    let (sender, finished) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let mut output = Vec::new();
        let _ = sender.send(reader.read_to_end(&mut output).map(|_| output));
    });
    let Ok(output) = finished.recv_timeout(TIME_LIMIT) else {
        bail!("{} did not finish in {} seconds", program.display(), TIME_LIMIT.as_secs());
    };
    let status = running.child.wait()?;
    ensure!(status.code().is_some(), "{} was stopped ({status}); run the command again", program.display());
    Ok(Outcome { succeeded: status.success(), output: String::from_utf8_lossy(&output?).into_owned() })
}
