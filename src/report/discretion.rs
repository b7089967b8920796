//! Keeps the organiser's commands and paths out of what is shown to others.

use std::cmp::Reverse;
use std::env;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use fogbench_games::{Error, Finish, Game, LISTED};

use super::story::Story;
use crate::store::{Entrant, GamePlan, GameTallies, Plan};

pub(crate) struct Discretion {
    /// The labels that are commands or paths, which go by their numbers.
    unnamed: Vec<String>,
    /// Where the bots lie, the longest path first.
    folders: Vec<String>,
}

impl Discretion {
    /// For a page of the run with this `plan`. All its pages number the bots alike.
    pub fn of(plan: &Plan, games: &[GameTallies]) -> Self {
        let entrants = || plan.games.iter().flat_map(GamePlan::entrants);
        let hiders = games.iter().flat_map(|game| &game.lineup.hiders);
        let labels = entrants().map(|entrant| &entrant.label);
        let places = entrants().flat_map(Entrant::programs).flat_map(|program| {
            let entry = program.submission();
            program.named_paths().chain(entry)
        });
        Self::new(labels.chain(hiders.map(|hider| &hider.name)), places)
    }

    /// `story` as it may be shown, if it is of no run.
    pub fn applied_to<G: Game>(mut story: Story<G>) -> Story<G> {
        let names = story.hunts.iter().flat_map(|it| [&it.seeker, &it.hider]);
        let adviser = story.advice.iter().map(|advice| &advice.adviser);
        Self::new(names.chain(adviser), std::iter::empty()).story(&mut story);
        story
    }

    fn new<'a>(
        labels: impl Iterator<Item = &'a String>,
        places: impl Iterator<Item = PathBuf>,
    ) -> Self {
        let mut unnamed = Vec::new();
        for label in labels.filter(|label| is_command_or_path(label)) {
            if !unnamed.contains(label) {
                unnamed.push(label.clone());
            }
        }
        let parents = places.filter_map(|path| Some(path.parent()?.to_owned()));
        let all = parents.chain(env::current_dir()).chain(env::home_dir());
        let forms = all.flat_map(|folder| [folder.canonicalize().ok(), Some(folder)]);
        let is_named = |folder: &PathBuf| folder.file_name().is_some();
        let text = |folder: PathBuf| format!("{}{MAIN_SEPARATOR}", folder.display());
        let mut folders = Vec::from_iter(forms.flatten().filter(is_named).map(text));
        folders.sort_by_cached_key(|folder| (Reverse(folder.len()), folder.clone()));
        folders.dedup();
        Self { unnamed, folders }
    }

    pub fn name(&self, label: &str) -> String {
        let place = self.unnamed.iter().position(|known| known == label);
        place.map_or(label.to_owned(), |at| format!("unnamed {}", at + 1))
    }

    /// A message or a log, in which each path has lost its folders.
    pub fn text(&self, text: &str) -> String {
        let mut labels = Vec::from_iter(&self.unnamed);
        labels.sort_by_key(|label| Reverse(label.len()));
        let rename = |text: String, label: &String| text.replace(label, &self.name(label));
        let text = labels.into_iter().fold(text.to_owned(), rename);
        let text = self.folders.iter().fold(text, |text, folder| {
            let is_whole = |at: usize| !text[..at].ends_with(|it| is_in_path(it) || it == '/');
            let (mut kept, mut from) = (String::new(), 0);
            for (at, _) in text.match_indices(folder).filter(|(at, _)| is_whole(*at)) {
                kept += &text[from..at];
                from = at + folder.len();
            }
            kept + &text[from..]
        });
        let words = text.split_inclusive(|letter| !is_in_path(letter) && letter != '/');
        words.map(without_folders).collect()
    }

    /// `game` under the names that may be shown, and with no reason for an absence or a failure.
    pub fn tallies(&self, game: &GameTallies) -> GameTallies {
        let mut game = game.clone();
        let lineup = &mut game.lineup;
        let labels = lineup.bots.iter_mut().map(|bot| &mut bot.label);
        let hiders = lineup.hiders.iter_mut().map(|hider| &mut hider.name);
        for label in labels.chain(hiders).chain(&mut lineup.own_hiders) {
            *label = self.name(label);
        }
        let absent = lineup.absent.keys();
        lineup.absent = absent.map(|it| (self.name(it), String::new())).collect();
        game.tally.failures.clear();
        game
    }

    pub fn story<G: Game>(&self, story: &mut Story<G>) {
        let texts = [&mut story.title, &mut story.setting, &mut story.result];
        for text in texts.into_iter().chain(&mut story.warnings) {
            *text = self.text(text);
        }
        if let Some(advice) = &mut story.advice {
            advice.adviser = self.name(&advice.adviser);
        }
        for hunt in &mut story.hunts {
            (hunt.seeker, hunt.hider) = (self.name(&hunt.seeker), self.name(&hunt.hider));
            for remark in &mut hunt.remarks {
                remark.note = self.text(&remark.note);
            }
            if let Some(Finish::Forfeit(reason)) = &mut hunt.finish {
                *reason = Error::new(self.text(&reason.to_string()));
            }
        }
    }
}

/// Whether a spec with a command or a file is a word of `label`, as it is not in `Nadir: v2`.
fn is_command_or_path(label: &str) -> bool {
    let label = label.to_lowercase();
    let starts = [Entrant::EXEC, Entrant::DIR, &format!("{LISTED}:")];
    let mut places = starts.iter().flat_map(|start| label.match_indices(start));
    places.any(|(at, _)| !label[..at].ends_with(char::is_alphanumeric))
}

fn is_in_path(letter: char) -> bool {
    letter.is_alphanumeric() || "._-~+@%".contains(letter)
}

/// The last part of `word`, if that is a path from the root.
fn without_folders(word: &str) -> &str {
    let is_path = word.starts_with('/') && Path::new(word).components().count() > 2;
    let start = word.trim_end_matches('/').rfind('/').filter(|_| is_path);
    start.map_or(word, |at| &word[at + 1..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_get_numbers_and_paths_lose_their_folders() {
        let labels = ["Nadir: v2", "dir:x", "density:hider=(listed:file=b.txt)"].map(String::from);
        let places = ["/my course/class/ann", "late/bob"].map(PathBuf::from);
        let discretion = Discretion::new(labels.iter(), places.into_iter());
        let names = labels.each_ref().map(|label| discretion.name(label));
        assert_eq!(names, ["Nadir: v2", "unnamed 1", "unnamed 2"]);
        let log = "dir:x: File \"/my course/class/ann/lib/a.py\", late/bob (/opt/x/y.so:3) \
                   relate/x aa./.../..b 1/2";
        assert_eq!(
            discretion.text(log),
            "unnamed 1: File \"ann/lib/a.py\", bob (y.so:3) relate/x aa./.../..b 1/2"
        );
    }
}
