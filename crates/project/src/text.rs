use anyhow::{Result, ensure};
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

/// UTF-8, or UTF-16 with its byte-order mark. Lines end in `\n`.
pub fn read_text(path: &Path, most_bytes: u64) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= most_bytes, "it is larger than the limit of {} KB", most_bytes / 1024);
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_malformed && !text.contains('\0'), "it is not UTF-8 text; save it as UTF-8");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Readers see the old file or the new one, never a part. Missing folders are made.
pub fn write_whole(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Made as an ordinary file, since a temporary one would be readable by its owner alone.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.persist(path)?;
    Ok(())
}
