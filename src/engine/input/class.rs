//! A folder of entrants.

use std::path::Path;

use super::entrants::label_fault;
use crate::engine::events::Monitor;
use crate::error::{Error, Result, excerpt};
use crate::store::{Entrant, submission};

/// Each folder in `class`, as a bot under its name.
pub(super) fn all_in(class: &Path, monitor: &Monitor) -> Result<Vec<Entrant>> {
    let cannot = |cause: String| Error::file("take bots from", class, cause);
    let entries = submission::entries(class).map_err(|error| cannot(error.to_string()))?;
    let (mut bots, mut strays) = (Vec::<Entrant>::new(), Vec::new());
    for entry in entries {
        let (path, name) = (
            entry.path(),
            entry.file_name().to_string_lossy().into_owned(),
        );
        // A link could lead to a rival's folder.
        if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            strays.push(excerpt(&name));
            continue;
        }
        let is_twin = bots
            .iter()
            .any(|bot| bot.label.to_lowercase() == name.to_lowercase());
        let is_plain = path.to_str().is_some() && name.trim() == name;
        let fault = label_fault(&name)
            .or(is_twin.then(|| "differs from another only in case".into()))
            .or((!is_plain).then(|| "is not UTF-8, or has a space at one end".into()));
        if let Some(fault) = fault {
            return Err(cannot(format!(
                "the name `{}` {fault}; rename that folder",
                excerpt(&name)
            )));
        }
        bots.push(Entrant::labelled(
            &name,
            &format!("{}{}", Entrant::DIR, path.display()),
        ));
    }
    if bots.is_empty() {
        let cure = "give each entrant a folder in it, or enter one bot as dir:FOLDER";
        return Err(cannot(format!("it holds no folder; {cure}")));
    } else if !strays.is_empty() {
        let (class, strays) = (class.display(), strays.join(", "));
        monitor.warn(format_args!(
            "only the real folders in {class} are entered, and not {strays}"
        ));
    }
    Ok(bots)
}
