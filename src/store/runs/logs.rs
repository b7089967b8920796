//! Reads back what an outside bot wrote to stderr.

use std::io::Read;
use std::iter;
use std::path::Path;

use crate::outside::log_name;
use crate::store::durable::shard;
use crate::store::files::disk;

/// Enough to debug by, and little enough for a page that is sent by mail.
const SHOWN_BYTES: usize = 100_000;

/// The start of the log of `label` in `game`, from the `run` and its shards.
pub(crate) fn read(run: &Path, game: &str, label: &str) -> String {
    let shards = shard::present(run).into_iter().flatten();
    let (name, mut bytes) = (log_name(game, label), Vec::new());
    for folder in iter::once(run.to_owned()).chain(shards.map(|shard| shard.folder(run))) {
        let room = (SHOWN_BYTES + 1 - bytes.len()) as u64;
        // A bot that wrote nothing has no file.
        let file = disk::open_plain(&folder.join("logs").join(&name));
        let _ = file.and_then(|file| file.take(room).read_to_end(&mut bytes));
    }
    if bytes.len() > SHOWN_BYTES {
        bytes.extend(b"\n[The rest is left out.]");
    }
    let is_unprintable = |letter: char| letter.is_control() && !letter.is_whitespace();
    String::from_utf8_lossy(&bytes).replace(is_unprintable, " ")
}
