//! Unpacks a stranger's zip file.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use fogbench_games::excerpt;
use zip::ZipArchive;

use super::submission::is_tooling;
use crate::limits::{ZIP_BYTES, ZIP_FILES};
use crate::store::files::disk;

/// Fills the empty folder `target`, with nothing but folders and plain files. The sizes that a zip
/// file states may be false, so the limits hold for what is written.
pub(in crate::store) fn unzip(zip: &Path, target: &Path) -> io::Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(disk::open_plain(zip)?))?;
    let (mut files, mut bytes) = (0, 0);
    for at in 0..archive.len() {
        let mut entry = archive.by_index(at)?;
        let name = excerpt(&String::from_utf8_lossy(entry.name_raw()));
        let refusal = |why: &str| Err(io::Error::other(format!("`{name}` {why}")));
        let Some(inner) = entry.enclosed_name() else {
            return refusal("leads out of its folder");
        };
        // The links that tools make for themselves do no harm as plain files.
        if entry.is_symlink() && !inner.iter().any(|part| is_tooling(&part.to_string_lossy())) {
            return refusal("is a link");
        }
        let mut path = PathBuf::from(target);
        let mut parts = inner.iter().peekable();
        while let Some(part) = parts.next() {
            path.push(part);
            if path.is_dir() {
                continue;
            }
            files += 1;
            if files > ZIP_FILES {
                let why = format!("it holds over {ZIP_FILES} files and folders");
                return Err(io::Error::other(why));
            } else if parts.peek().is_some() || entry.is_dir() {
                fs::create_dir(&path)?;
                continue;
            }
            let mut file = create(&path, entry.unix_mode())?;
            bytes += io::copy(&mut entry.by_ref().take(ZIP_BYTES - bytes + 1), &mut file)?;
            if bytes > ZIP_BYTES {
                let why = format!("it unpacks to over {} MB", ZIP_BYTES >> 20);
                return Err(io::Error::other(why));
            }
        }
    }
    Ok(())
}

/// Of the `mode`, only the right to execute is kept.
#[cfg_attr(not(unix), expect(unused_variables))]
fn create(path: &Path, mode: Option<u32>) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600 | mode.unwrap_or(0) & 0o100);
    options.write(true).create_new(true).open(path)
}
