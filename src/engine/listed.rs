//! The hider `listed`, which every game has: it draws from a user's file of boards.

use std::path::Path;
use std::sync::Arc;

use fogbench_games::written::without_remark;
use fogbench_games::{
    Error, ErrorKind, Game, Hider, LISTED, LISTED_FILE, Lottery, Result, Setting, Spec, Strategy,
    Stream, bail, excerpt, unsolved_cost,
};

use super::events::Monitor;
use super::request::draw_seed;
use crate::run::{AnyField, memory};
use crate::store::bots::fingerprint::digest;
use crate::store::files::text_file;

pub(super) fn strategy<G: Game>() -> Strategy<G> {
    let summary = "Draws from a file of boards, such as the worst.txt of `exploit`";
    let meaning = "The file of boards, each perhaps with a weight after it";
    let file = Setting::custom(LISTED_FILE, meaning, "a path", "", with_digest);
    Strategy::hider(LISTED, summary, |game, options| {
        let file: String = options.get(LISTED_FILE)?;
        let path = split_digest(&file).0;
        // The boards may be another game's, so a default game is left out rather than refused.
        let boards = text_file::read_weighted_boards(game, Path::new(path), true);
        let boards = Lottery::new(boards.map_err(|error| error.with_kind(ErrorKind::Unsupported))?);
        let weightless = || Error::new(format!("every weight in {path} is 0; raise one"));
        Ok(Listed(Arc::new(boards.ok_or_else(weightless)?)))
    })
    .setting(file)
}

pub(super) fn is_listed(spec: &str) -> bool {
    spec.parse().is_ok_and(|spec: Spec| spec.name == LISTED)
}

/// Refuses a bot of `field` that hunts listed boards and does better on a board that it has seen.
/// A run that `keeps_going` only warns, so that no entrant can stop a contest.
pub(super) fn check_forgets(
    field: &dyn AnyField,
    keeps_going: bool,
    monitor: &Monitor,
) -> Result<()> {
    let lineup = field.lineup();
    let hiders = lineup.hiders.iter().enumerate();
    let lists = hiders.filter(|(_, hider)| is_listed(&hider.profile.spec));
    for (seeker, profile) in lineup.seekers.iter().enumerate() {
        let meets_list = lists.clone().any(|(at, _)| lineup.meets(seeker, at));
        if !meets_list || !profile.may_remember() || profile.is_costly {
            continue;
        }
        let label = excerpt(&lineup.bots[lineup.first_bot_with(seeker)].label);
        monitor.status(format_args!("Testing whether `{label}` remembers boards"));
        // On uniform boards, since a bot soon knows all of a short list, and then gains no more.
        let (seed, unsolved) = (draw_seed()?, unsolved_cost(lineup.most_shots));
        let is_late = || monitor.cancel.is_cancelled();
        let gain = memory::uniform_gain(&mut field.seeker(seeker), seed, unsolved, is_late);
        monitor.cancel.check()?;
        // A bot that breaks is for the run to deal with.
        let Ok(Some(gain)) = gain else { continue };
        let refusal = format!(
            "`{label}` remembers boards: {gain}. The hider `{LISTED}` repeats its boards, which \
             flatters it; have it forget each board when the hunt ends, or hunt each once with \
             `solo --boards`"
        );
        match keeps_going {
            true => monitor.warn(refusal),
            false => return Err(Error::new(refusal)),
        }
    }
    Ok(())
}

/// The path with the digest of the file's boards. A stored run keeps both, and so is never resumed
/// or replayed on other boards.
fn with_digest(file: &str) -> Result<String> {
    let (path, stored) = split_digest(file);
    if path.is_empty() {
        bail!("name the boards, as in {LISTED}:{LISTED_FILE}=worst.txt");
    }
    let text = text_file::read(Path::new(path))?;
    // A `#` may be a ship, and a tab a cell.
    let lines = text.lines().map(|it| without_remark(it).trim_matches(' '));
    let lines = lines.filter(|line| !line.is_empty());
    let now = digest(&Vec::from_iter(lines).join("\n"));
    if stored.is_some_and(|stored| stored != now) {
        bail!("the boards in {path} have changed since that run; restore them, or start a new run");
    }
    Ok(format!("{path}#{now}"))
}

fn split_digest(file: &str) -> (&str, Option<&str>) {
    let is_digest = |end: &str| end.len() == 16 && end.bytes().all(|b| b.is_ascii_hexdigit());
    let parts = file.rsplit_once('#').filter(|(_, end)| is_digest(end));
    parts.map_or((file, None), |(path, digest)| (path, Some(digest)))
}

#[derive(Clone)]
struct Listed<G: Game>(Arc<Lottery<G::Board>>);

impl<G: Game> Hider<G> for Listed<G> {
    fn hide(&mut self, _: &G, stream: &mut Stream) -> Result<G::Board> {
        Ok(self.0.at(stream.fraction()).clone())
    }
}
