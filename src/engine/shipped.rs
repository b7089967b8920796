//! The shipped strategies, built from their specs for use outside a tournament.

use fogbench_games::{BoxedHider, BoxedSeeker, Catalogue, Game, Result};

use super::events::Monitor;
use super::prepare::bots::ConfiguredGame;
use super::registry::Registry;
use crate::store::Entrant;

/// The shipped seeker that `spec` names, ready for [`hunt`](crate::hunt) or a
/// [`Match`](crate::Match) of `game`. Give each hunt and each seat a stream of its own, as a
/// tournament does: the turns at which `blunder` strikes follow from the stream's seed. In a
/// built-in game, `exec:COMMAND` or `dir:FOLDER` gives an outside bot.
///
/// ```
/// use fogbench::battleship::Battleship;
/// use fogbench::{Ending, Game, Hider, Stream};
///
/// let (game, mut stream) = (Battleship::from_spec("classic")?, Stream::new(1));
/// let board = fogbench::hider(&game, "edges")?.hide(&game, &mut stream)?;
/// let mut seeker = fogbench::seeker(&game, "density:blunder=0.1")?;
/// assert_eq!(fogbench::hunt(&game, &mut seeker, &board, &mut Stream::new(2))?.0, Ending::Solved);
/// # Ok::<(), fogbench::Error>(())
/// ```
///
/// # Errors
/// If the name or an option is unknown, or the seeker does not play these rules.
pub fn seeker<G: Game>(game: &G, spec: &str) -> Result<BoxedSeeker<G>> {
    let seeker = match as_program(game, spec) {
        Some((game, entrant)) => game.bot(&entrant)?.seeker,
        None => catalogue().seeker(game, &spec.parse()?)?.0,
    };
    Ok(BoxedSeeker(seeker.prototype.copy()))
}

/// The shipped hider that `spec` names, as [`seeker`] gives a seeker.
///
/// # Errors
/// If the name or an option is unknown, or the hider does not play these rules.
pub fn hider<G: Game>(game: &G, spec: &str) -> Result<BoxedHider<G>> {
    let hider = match as_program(game, spec) {
        Some((game, entrant)) => game.hider(&entrant)?.1,
        None => catalogue().hider(game, &spec.parse()?)?,
    };
    Ok(BoxedHider(hider.prototype.copy()))
}

/// Only a built-in game can tell a program its rules without the spec that it was made from.
fn as_program<G: Game>(game: &G, spec: &str) -> Option<(ConfiguredGame<G>, Entrant)> {
    let entrant = Entrant::unlabelled(spec);
    entrant.outside.as_ref().and(game.extras().wire)?;
    let (rules, monitor) = (G::NAME.parse().ok()?, Monitor::default());
    let game = ConfiguredGame::new(game.clone(), G::NAME, rules, catalogue(), monitor);
    Some((game, entrant))
}

fn catalogue<G: Game>() -> Catalogue<G> {
    let shipped = Registry::built_in().catalogue().cloned();
    shipped.unwrap_or_else(|| Catalogue::new([]))
}

/// The [name](Game::NAME) of the built-in game that `spec` is a form of.
pub fn game_name(spec: &str) -> Result<&'static str> {
    Ok(Registry::built_in().find(&spec.parse()?)?.game().name)
}
