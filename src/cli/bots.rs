//! `fogbench bots`

use super::games::Roster;
use super::{Exit, terminal};
use crate::error::Result;
use crate::game::catalogue::{Catalogue, common_settings};
use crate::game::{Game, Setting, Strategy};

/// List the games, seekers and hiders with their options
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  fogbench bots --game lap")]
pub(super) struct Args {
    /// List only this game; repeat for several
    #[arg(long = "game", value_name = "GAME")]
    games: Vec<String>,
}

pub(super) fn run(args: &Args, roster: &Roster) -> Result<Exit> {
    for listing in roster.listings(&args.games)? {
        terminal::print(listing)?;
    }
    terminal::print("Options of every built-in bot")?;
    for setting in common_settings() {
        terminal::print(format_args!("  {}", option(&setting)))?;
    }
    terminal::print("A bot marked [slow] plays only when a --bot names it.")?;
    Ok(Exit::Done)
}

/// A game with its presets, options and strategies.
pub(super) fn listing<G: Game>(catalogue: &Catalogue<G>) -> String {
    let presets = G::presets().into_iter();
    let presets = presets.map(|(name, options)| entry(name, options));
    let strategies = |seekers: bool| {
        let all = catalogue.strategies.iter();
        let chosen = all.filter(|strategy| strategy.is_seeker() == seekers);
        chosen.flat_map(strategy).collect()
    };
    let sections: [(&str, Vec<String>); 4] = [
        ("presets", presets.collect()),
        ("options", G::settings().iter().map(option).collect()),
        ("seekers", strategies(true)),
        ("hiders", strategies(false)),
    ];
    let mut text = format!("{}: {}\n", G::NAME, G::SUMMARY);
    for (title, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("  {title}\n    {}\n", lines.join("\n    "));
    }
    text
}

fn strategy<G: Game>(strategy: &Strategy<G>) -> Vec<String> {
    let slow = if strategy.is_slow { " [slow]" } else { "" };
    let watches = if strategy.is_watcher {
        " [watches the rival]"
    } else {
        ""
    };
    let title = entry(
        strategy.name,
        &format!("{}{slow}{watches}", strategy.summary),
    );
    let options = strategy.settings.iter().map(|s| entry("", &option(s)));
    [title].into_iter().chain(options).collect()
}

fn entry(name: &str, text: &str) -> String {
    format!("{name:<12} {text}")
}

fn option(setting: &Setting) -> String {
    let Setting {
        key,
        default,
        summary,
        values,
        ..
    } = setting;
    format!("{key}={default}  {summary} ({values})")
}
