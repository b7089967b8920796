//! `fogbench serve`

use std::io;

use super::games::{Loaded, Roster};
use super::{Exit, terminal};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::game::spec::Spec;
use crate::outside::{self, Forms, Hello, Respond, Server};
use crate::store::entrant::Entrant;

/// Run a built-in bot as an outside bot, on stdin and stdout
///
/// It plays whatever game `hello` names, exactly as it would inside fogbench, and takes the
/// `params` there as options. The protocol is in docs/outside-bots.md.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  fogbench serve density:hider=edges")]
pub(super) struct Args {
    /// The bot, as NAME[:key=value,...]
    #[arg(value_name = "NAME")]
    bot: String,
}

pub(super) fn run(args: &Args, roster: &Roster) -> Result<Exit> {
    let spec: Spec = args.bot.parse()?;
    let names = roster.seeker_names();
    if !names
        .iter()
        .any(|name| name.eq_ignore_ascii_case(&spec.name))
    {
        return Err(Error::unknown("bot", &spec.name, names));
    }
    let enter = |hello: &Hello| {
        let keys = roster.option_keys(&hello.game);
        let keys = keys.map_err(|unknown| Error::unsupported(unknown.to_string()))?;
        let game = roster.load_as(&hello.game, &hello.game_spec(&keys).to_string())?;
        let mut spec = spec.clone();
        for (key, value) in hello.bot_options() {
            spec.take(&key);
            spec.pairs.push((key, value));
        }
        game.server(&Entrant::unlabelled(&spec.to_string()))
    };
    terminal::written(outside::serve(
        io::stdin().lock(),
        io::stdout().lock(),
        enter,
    ))?;
    Ok(Exit::Done)
}

pub(super) fn server<G: Game>(loaded: &Loaded<G>, entrant: &Entrant) -> Result<Box<dyn Respond>> {
    let bot = loaded.bot(entrant)?;
    let forms = Forms::new(&loaded.game, &loaded.spec.parse()?);
    let server = Server::new(&entrant.label, forms, &bot.seeker, &bot.hider);
    Ok(Box::new(server))
}
