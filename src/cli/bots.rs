//! `fogbench bots`

use fogbench_games::{Result, Role, Setting, StrategyInfo, common_settings};
use serde_json::{Value, json};

use super::exit::Exit;
use super::json::Json;
use super::terminal;
use crate::engine::registry::{AnyCatalogue, Registry};

/// List the games, seekers and hiders with their options
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  fogbench bots --game lap")]
pub(super) struct Args {
    /// List only this game; repeat for several
    #[arg(long = "game", value_name = "GAME")]
    games: Vec<String>,
    #[command(flatten)]
    json: Json,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Exit> {
    let named = args.games.iter().map(|name| registry.find(&name.parse()?));
    let mut games = named.collect::<Result<Vec<_>>>()?;
    games.extend(registry.all().filter(|_| args.games.is_empty()));
    if args.json.begin() {
        let games = Vec::from_iter(games.into_iter().map(game_json));
        let listing = json!({ "games": games, "common_options": options_json(&common_settings()) });
        return args.json.print(|| listing).map(|()| Exit::Done);
    }
    for game in games {
        terminal::print(listing(game))?;
    }
    terminal::print("Options of every built-in bot")?;
    for setting in common_settings() {
        terminal::print(format_args!("  {}", option(&setting)))?;
    }
    terminal::print("A bot marked [slow] plays only when a --bot names it.")?;
    Ok(Exit::Done)
}

/// A game with its presets, options and strategies.
fn listing(catalogue: &dyn AnyCatalogue) -> String {
    let (game, all) = (catalogue.game(), catalogue.strategies());
    let presets = game.presets.iter();
    let presets = presets.map(|(name, options)| entry(name, options));
    let strategies = |role: Role| {
        let chosen = all.iter().filter(|strategy| strategy.role == role);
        chosen.flat_map(strategy).collect()
    };
    let sections: [(&str, Vec<String>); 4] = [
        ("presets", presets.collect()),
        ("options", game.settings.iter().map(option).collect()),
        ("seekers", strategies(Role::Seeker)),
        ("hiders", strategies(Role::Hider)),
    ];
    let mut text = format!("{}: {}\n", game.name, game.summary);
    for (title, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("  {title}\n    {}\n", lines.join("\n    "));
    }
    text
}

fn strategy(strategy: &StrategyInfo) -> Vec<String> {
    let mut text = strategy.summary.to_string();
    if strategy.is_slow {
        text += " [slow]";
    }
    if strategy.learns {
        text += " [learns in a series, and hides]";
    }
    if strategy.watches_rival {
        text += " [watches the rival]";
    }
    let title = entry(strategy.name, &text);
    let options = strategy.settings.iter().map(|s| entry("", &option(s)));
    [title].into_iter().chain(options).collect()
}

fn game_json(catalogue: &dyn AnyCatalogue) -> Value {
    let game = catalogue.game();
    let preset = |(name, options): &(&str, &str)| json!({ "name": name, "options": options });
    let strategy = |strategy: &StrategyInfo| {
        json!({
            "name": strategy.name,
            "role": strategy.role,
            "summary": strategy.summary,
            "slow": strategy.is_slow,
            "watches_rival": strategy.watches_rival,
            "learns": strategy.learns,
            "options": options_json(&strategy.settings),
        })
    };
    json!({
        "name": game.name,
        "summary": game.summary,
        "presets": Vec::from_iter(game.presets.iter().map(preset)),
        "options": options_json(&game.settings),
        "strategies": Vec::from_iter(catalogue.strategies().iter().map(strategy)),
    })
}

fn options_json(settings: &[Setting]) -> Value {
    let option = |s: &Setting| json!({ "key": s.key, "default": s.default, "summary": s.summary, "values": s.values });
    settings.iter().map(option).collect()
}

fn entry(name: &str, text: &str) -> String {
    format!("{name:<12} {text}")
}

fn option(setting: &Setting) -> String {
    let (key, default) = (setting.key, &setting.default);
    format!("{key}={default}  {} ({})", setting.summary, setting.values)
}
