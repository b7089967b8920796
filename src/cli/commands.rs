//! The list of commands. Each has its options, help and example in its own file.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use fogbench_games::{Result, excerpt};

use super::console::Console;
use super::exit::Exit;
use super::{
    advise, boards, bots, check, compare, count, gate, merge, new, play, replay, report, serve,
    solo, study, terminal, tourney, web,
};
use crate::engine::tournament::Tournament;
use crate::store::Entrant;

/// Tournaments between bots for hidden-board games: Battleship, Torpedó and LAP
#[derive(Debug, Parser)]
#[command(name = "fogbench", version, max_term_width = 100)]
#[command(after_help = "Start with `fogbench tourney`. Each command's --help has an example.")]
pub(super) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Tourney(tourney::Args),
    Solo(solo::Args),
    Compare(compare::Args),
    Gate(gate::Args),
    Exploit(study::ExploitArgs),
    #[command(alias = "analyze")]
    Analyse(study::AnalyseArgs),
    Merge(merge::Args),
    New(new::Args),
    Check(check::Args),
    Serve(serve::Args),
    Report(report::Args),
    Replay(replay::Args),
    Play(play::Args),
    Advise(advise::Args),
    Web(web::Args),
    Bots(bots::Args),
    Boards(boards::Args),
    Count(count::Args),
    /// Print a completion script for your shell
    #[command(after_help = "Example:\n  fogbench completions bash > fogbench.bash")]
    Completions {
        /// The shell to complete for
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

impl Cli {
    /// Runs the command with the strategies that `tournament` knows.
    pub fn run(self, tournament: Tournament) -> Result<Exit> {
        let console = &Console::default();
        let tournament = console.observe(tournament);
        let ran = match self.command {
            Command::Tourney(args) => tourney::run(args, tournament, console),
            Command::Solo(args) => solo::run(args, tournament, console),
            Command::Compare(args) => compare::run(args, tournament, console),
            Command::Gate(args) => gate::run(&args, tournament, console),
            Command::Exploit(args) => study::exploit(args, tournament, console),
            Command::Analyse(args) => study::analyse(args, tournament, console),
            Command::Check(args) => check::run(args, tournament),
            Command::New(args) => new::run(&args),
            Command::Merge(args) => merge::run(&args, &tournament.registry, console),
            Command::Report(args) => report::run(&args, &tournament.registry),
            Command::Replay(args) => replay::run(&args, &tournament.registry),
            Command::Play(args) => play::run(&args, &tournament.registry),
            Command::Advise(args) => advise::run(&args, &tournament.registry),
            Command::Web(args) => web::run(&args),
            Command::Serve(args) => serve::run(&args, &tournament.registry),
            Command::Bots(args) => bots::run(&args, &tournament.registry),
            Command::Boards(args) => boards::run(&args, &tournament.registry),
            Command::Count(args) => count::run(&args, &tournament.registry),
            Command::Completions { shell } => completions(shell),
        };
        console.close(ran)
    }
}

/// The cure for a `usage` error at the word after an `exec:` whose command the shell has split.
pub(super) fn quoting_tip(usage: &clap::Error, arguments: &[OsString]) -> Option<String> {
    let is_stray = usage.kind() == ErrorKind::UnknownArgument;
    let stray = usage.get(ContextKind::InvalidArg).filter(|_| is_stray)?;
    let stray = stray.to_string();
    let words = Vec::from_iter(arguments.iter().map(|word| word.to_string_lossy()));
    let is_bare = |word: &str| word.contains(Entrant::EXEC) && !word.contains(' ');
    let mut pairs = words.windows(2);
    let start = pairs.position(|pair| is_bare(&pair[0]) && pair[1] == stray)?;
    let rest = words[start + 2..].iter();
    let rest = rest.take_while(|word| !word.starts_with('-'));
    let bot = words[start..start + 2 + rest.count()].join(" ");
    Some(format!(
        "\ntip: if `{}` is part of a bot's command, quote the whole bot: {}",
        excerpt(&stray),
        excerpt(&shlex::try_quote(&bot).ok()?)
    ))
}

fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "fogbench", &mut script);
    terminal::print(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Exit::Done)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_a_summary_and_examples_that_parse() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands() {
            let name = command.get_name();
            assert!(command.get_about().is_some(), "{name} has no summary");
            let help = command.get_after_help().map(ToString::to_string);
            let help = help.unwrap_or_default();
            let examples = help.lines().map(str::trim);
            let examples: Vec<_> = examples.filter(|l| l.starts_with("fogbench ")).collect();
            assert!(!examples.is_empty(), "{name} has no example");
            for example in examples {
                let words = shlex::split(example).unwrap().into_iter();
                let words = words.take_while(|word| !["<", ">", "|"].contains(&word.as_str()));
                assert!(Cli::try_parse_from(words).is_ok(), "{example}");
            }
        }
    }
}
