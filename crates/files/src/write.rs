//! Writing that a crash or a full disk cannot leave half done.

use anyhow::{Context, Result};
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// Begins the name of whatever is still being written. A killed process leaves it behind, and it can be deleted.
pub const DRAFT_PREFIX: &str = ".opengame-draft-";

/// Readers see the old file or the new one, never a part. Missing folders are made, and a file keeps its permissions.
///
/// A link is replaced, not followed, since one in a downloaded game could lead anywhere. See [`write_through_link`].
pub fn write_whole(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> io::Result<()> {
        let old = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file);
        let mut draft = draft_in(made_folder_of(path)?, old.map(|old| old.permissions()))?;
        draft.as_file_mut().write_all(bytes.as_ref())?;
        Ok(draft.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// [`write_whole`] for a file that the user named or placed: if it is a link, it stays one.
pub fn write_through_link(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let target = path.is_symlink().then(|| fs::canonicalize(path)).transpose();
    let target = target.with_context(|| format!("cannot follow the link {}", path.display()))?;
    write_whole(target.as_deref().unwrap_or(path), bytes)
}

/// Whether the disk is at fault, and not what was to be written.
pub fn is_disk_fault(error: &anyhow::Error) -> bool {
    use ErrorKind::{FileTooLarge, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
    let mut kinds = error.chain().filter_map(|cause| cause.downcast_ref().map(io::Error::kind));
    kinds.any(|kind| matches!(kind, StorageFull | QuotaExceeded | FileTooLarge | ReadOnlyFilesystem))
}

/// For a failure with something that the user named, unless it is the disk's.
pub fn blame_the_input(error: anyhow::Error) -> anyhow::Error {
    if is_disk_fault(&error) { error } else { crate::BadInput(format!("{error:#}")).into() }
}

/// The lock ends with the file, or with this process.
pub fn wait_for_lock(path: &Path) -> Result<File> {
    let file = open_lock(path).and_then(|file| file.lock().map(|()| file));
    file.with_context(|| format!("cannot write {}", path.display()))
}

/// A file that can be locked. Windows cannot lock one that is open only to append.
pub fn open_lock(path: &Path) -> io::Result<File> {
    made_folder_of(path)?;
    File::options().create(true).truncate(false).write(true).open(path)
}

fn draft_in(folder: &Path, permissions: Option<Permissions>) -> io::Result<NamedTempFile> {
    let mut drafts = tempfile::Builder::new();
    drafts.prefix(DRAFT_PREFIX);
    // A temporary file is readable by its owner alone, which is wrong for a new file and safe for a private one.
    let Some(permissions) = permissions else { return drafts.make_in(folder, |path| File::create_new(path)) };
    let draft = drafts.tempfile_in(folder)?;
    // Some file systems, such as FAT, give all files the same permissions and refuse to set any.
    if draft.as_file().metadata()?.permissions() != permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    Ok(draft)
}

fn made_folder_of(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map(|()| folder)
}
