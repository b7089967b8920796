//! Runs a built-in bot as an outside bot.

use std::collections::BTreeSet;
use std::io::{self, BufRead, Write};

use fogbench_games::{Error, Result, Spec};

use super::registry::Registry;
use crate::outside::{self, Hello};
use crate::store::Entrant;

/// Has the bot `spec` answer `input` until that ends. The inner result is that of the pipes.
pub(crate) fn serve(
    spec: &str,
    registry: &Registry,
    input: impl BufRead,
    output: impl Write,
) -> Result<io::Result<()>> {
    let spec: Spec = spec.parse()?;
    let names = BTreeSet::from_iter(registry.seeker_names());
    if !names
        .iter()
        .any(|name| name.eq_ignore_ascii_case(&spec.name))
    {
        return Err(Error::unknown("bot", &spec.name, names));
    }
    let enter = |hello: &Hello| {
        let info = hello.game.parse().and_then(|name| registry.find(&name));
        let info = info.map_err(|unknown| Error::unsupported(unknown.to_string()))?;
        let keys = Vec::from_iter(info.game().settings.iter().map(|setting| setting.key));
        let game = registry.load_as(&hello.game, &hello.game_spec(&keys).to_string())?;
        let mut spec = spec.clone();
        for (key, value) in hello.bot_options() {
            spec.take(&key);
            spec.pairs.push((key, value));
        }
        game.server(&Entrant::unlabelled(&spec.to_string()), hello.series)
    };
    Ok(outside::serve(input, output, enter))
}
