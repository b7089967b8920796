//! A shard: one stretch of each game's rounds, played into a folder of its own under shards/.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fmt, fs};

use fogbench_games::Result;
use serde::{Deserialize, Serialize};

use crate::limits;
use crate::store::files::disk::failed;
use crate::store::runs::layout::SHARDS_FOLDER;

/// Number `index`, from 0, of `count` shards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub count: u64,
    pub index: u64,
}

impl Shard {
    /// Its part of a game's `rounds`, which is empty for some if there are more shards than rounds.
    pub fn share(self, rounds: u64) -> Range<u64> {
        let cut = |at: u64| (u128::from(rounds) * u128::from(at) / u128::from(self.count)) as u64;
        cut(self.index)..cut(self.index + 1)
    }

    /// Its folder within that of the `run`.
    pub fn folder(self, run: &Path) -> PathBuf {
        run.join(SHARDS_FOLDER).join(self.folder_name())
    }

    fn folder_name(self) -> String {
        format!("{}-of-{}", self.index, self.count)
    }

    fn from_folder_name(name: &str) -> Option<Self> {
        let shard: Self = name.replacen("-of-", "/", 1).parse().ok()?;
        (shard.folder_name() == name).then_some(shard)
    }
}

/// The shards that have a folder in `run`, in no order.
pub(in crate::store) fn present(run: &Path) -> Result<impl Iterator<Item = Shard> + use<>> {
    let folder = run.join(SHARDS_FOLDER);
    let entries = fs::read_dir(&folder).map_err(failed("read", &folder))?;
    let named = |entry: fs::DirEntry| Shard::from_folder_name(entry.file_name().to_str()?);
    Ok(entries.flatten().filter_map(named))
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse::<u64>().ok();
        let (index, count) = text.split_once('/').unwrap_or_default();
        let count = number(count).filter(|count| (1..=limits::SHARDS).contains(count));
        let (Some(index), Some(count)) = (number(index), count) else {
            let most = limits::SHARDS;
            return Err(format!("give I/N, as in 0/16, with N from 1 to {most}"));
        };
        let last = count - 1;
        if index > last {
            return Err(format!(
                "shards count from 0, so the last of {count} is {last}"
            ));
        }
        Ok(Self { count, index })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_cover_the_rounds_once_and_evenly() {
        for (rounds, count) in [(1, 1), (10, 3), (3, 16), (limits::ROUNDS, 99_999)] {
            let mut next = 0;
            for index in 0..count {
                let share = Shard { count, index }.share(rounds);
                assert_eq!(share.start, next);
                assert!((share.end - share.start).abs_diff(rounds / count) <= 1);
                next = share.end;
            }
            assert_eq!(next, rounds);
        }
    }

    #[test]
    fn only_a_shard_that_exists_is_read() {
        assert_eq!(
            "3/16".parse(),
            Ok(Shard {
                count: 16,
                index: 3
            })
        );
        for text in [
            "",
            "/",
            "3",
            "16/16",
            "0/0",
            "-1/4",
            "1/2/3",
            "0/1000001",
            "é/2",
        ] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
        for name in ["03-of-16", "3/16", "3-of-16 copy"] {
            assert_eq!(Shard::from_folder_name(name), None);
        }
    }
}
