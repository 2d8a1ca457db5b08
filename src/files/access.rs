//! Who may use a file. A file that replaces another has to let the same people in.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Returns whether `path` is an existing file that may not be written to.
///
/// A rename replaces a file whatever its permissions are, so writers have to ask first.
pub fn is_read_only(path: &Path) -> bool {
    let Ok(metadata) = fs::metadata(path) else { return false };
    if !metadata.is_file() {
        return false;
    }
    let is_denied = |error: io::Error| {
        matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem)
    };
    metadata.permissions().readonly()
        || File::options().write(true).open(path).is_err_and(is_denied)
}

/// Gives `new` the permissions of the file at `old`, if there is one. On Unix it also gets its
/// group, its owner and its extended attributes, as far as the system lets this user set them.
pub fn copy_access(old: &Path, new: &File) -> io::Result<()> {
    let Ok(metadata) = fs::metadata(old) else { return Ok(()) };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        use xattr::FileExt;

        if let Err(error) = fchown(new, None, Some(metadata.gid())) {
            log::warn!("{} cannot keep its group: {error}", old.display());
        }
        // Linux keeps a file's access control list among these, and macOS its Finder tags.
        for name in xattr::list(old).into_iter().flatten() {
            if let Ok(Some(value)) = xattr::get(old, &name) {
                new.set_xattr(&name, &value).ok();
            }
        }
        // Only root may give a file away. Otherwise it now belongs to whoever saved it.
        fchown(new, Some(metadata.uid()), None).ok();
    }
    new.set_permissions(metadata.permissions())
}
