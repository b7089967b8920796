//! The chances and the best next move, as `advise` gives them.

use fogbench_games::{Advice, Adviser, DEFAULT_SEED, Result, Turn, View};
use serde_json::{Value, json};

use crate::flawed;
use crate::game::Loaded;
use crate::offered::Offered;
use crate::pictured::{self, Chances, Choice};

/// An adviser that has heard these `turns`, unless the last contradicts the others.
pub(crate) fn follow<G: Offered>(loaded: &Loaded<G>, turns: &[String]) -> Result<Adviser<G>> {
    let Loaded {
        game, catalogue, ..
    } = loaded;
    let read = |text: &String| {
        let (shot, answer) = text.split_once(' ').unwrap_or((text, ""));
        Ok(Turn::new(
            game.parse_shot(shot)?,
            game.parse_answer(answer)?,
        ))
    };
    let turns = turns.iter().map(read).collect::<Result<Vec<_>>>()?;
    let (earlier, last) = turns.split_at(turns.len().saturating_sub(1));
    let name = (catalogue.adviser)(game).unwrap_or_default();
    let mut adviser = Adviser::new(
        game,
        &catalogue.seeker(game, &name.parse()?)?.0,
        DEFAULT_SEED,
    );
    // If all of them fit a board, so do the earlier ones.
    adviser.view = View::after(game, earlier).map_err(flawed("contradiction"))?;
    adviser.add(last).map_err(flawed("contradiction"))?;
    Ok(adviser)
}

pub(crate) fn advise<G: Offered>(
    loaded: &Loaded<G>,
    turns: &[String],
    hint: bool,
) -> Result<Value> {
    let (game, mut adviser) = (&loaded.game, follow(loaded, turns)?);
    let Advice { outlook, next } = match hint {
        true => adviser.advise(),
        false => Advice {
            outlook: adviser.outlook(),
            next: Ok(None),
        },
    };
    Ok(json!({
        "turns": pictured::turns(game, adviser.view.turns()),
        "afloat": G::afloat(&adviser.view),
        "isSolved": game.is_solved(&adviser.view),
        "chances": outlook.as_ref().map(Chances::of),
        "next": next?.map(|choice| Choice::of(game, &choice)),
    }))
}
