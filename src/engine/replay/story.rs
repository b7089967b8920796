//! Tells what happened in a game or a hunt that has been brought back.

use fogbench_games::{Ending, Game, Hunt, Result, Seat, Verdict, mark_of};

use super::rerun::{HuntKey, Rerun};
use crate::report;
use crate::report::discretion::Discretion;
use crate::report::story::{Story, deed};
use crate::store::StoredRound;

/// A part of a round, by places in the lineup.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// The starter first, and its number if it is of a series.
    Game([usize; 2], Option<u32>),
    Hunt(HuntKey),
}

#[derive(Clone, Copy)]
pub(crate) enum Output {
    Text,
    /// The text of a hunt for the eyes of an entrant: without the seed, or whose board it was.
    Discreet,
    Page,
    Json,
}

impl Output {
    pub(super) fn tell<G: Game>(self, game: &G, story: &Story<G>) -> String {
        match self {
            Self::Text | Self::Discreet => report::text::replay(game, story),
            Self::Page => report::replay(game, story),
            Self::Json => report::text::replay_json(story),
        }
    }
}

impl<G: Game> Rerun<'_, G> {
    /// The text or the page of `part`. Whatever may be wrong with it goes to the observer.
    pub fn show(&self, part: Part, output: Output) -> Result<String> {
        let mut story = match part {
            Part::Game(bots, number) => self.game(bots, number)?,
            Part::Hunt(key) => self.lone_hunt(key)?,
        };
        for warning in &story.warnings {
            self.game.monitor.warn(warning);
        }
        let (plan, tallies) = (self.round.plan, std::slice::from_ref(self.round.tallies));
        if plan.contest || matches!(output, Output::Page | Output::Discreet) {
            Discretion::of(plan, tallies).story(&mut story);
        }
        if let Output::Discreet = output {
            story.title = format!("Round {}", self.round.number);
            story.setting.clone_from(&self.lineup().game);
            for hunt in &mut story.hunts {
                "the hider".clone_into(&mut hunt.hider);
            }
        }
        Ok(output.tell(&self.game.game, &story))
    }

    fn lone_hunt(&self, key: HuntKey) -> Result<Story<G>> {
        let (seeker, hider) = (self.label(key.bot), self.hider_name(key));
        let (result, hunts) = match self.hunt(key)? {
            Ok(hunt) => (format!("{seeker} {}.", deed(&hunt)), vec![hunt]),
            Err(reason) => (format!("{hider} made no legal board: {reason}"), Vec::new()),
        };
        Ok(Story {
            title: format!("{seeker} hunts a board of {hider}"),
            setting: format!("{}, seat {}", self.setting(), key.seat as u8),
            warnings: self.audit_hunt(key, hunts.first())?,
            hunts,
            result,
            advice: None,
        })
    }

    /// The game between `bots`, the starter first.
    fn game(&self, bots: [usize; 2], number: Option<u32>) -> Result<Story<G>> {
        let lineup = self.lineup();
        let keys = Seat::BOTH.map(|seat| {
            let rival = bots[seat.other() as usize];
            HuntKey {
                bot: bots[seat as usize],
                hider: lineup.hider_of(rival),
                seat,
                rival: lineup.needs_match(bots).then_some(rival),
                number,
            }
        });
        let (verdict, hunts, deed) = match self.sides(keys)? {
            Ok(hunts) => decide(&self.game.game, hunts),
            Err((seat, reason)) => {
                let deed = format!("made no legal board: {reason}");
                (Verdict::failed_board(seat), Vec::new(), deed)
            }
        };
        let [winner, loser] =
            [verdict.winner, verdict.winner.other()].map(|seat| self.label(bots[seat as usize]));
        let has_solved = verdict.ending == Ending::Solved;
        let doer = if has_solved { "it" } else { loser };
        let place = number.map_or(String::new(), |number| format!(", game {number}"));
        Ok(Story {
            title: format!("{} against {}", self.label(bots[0]), self.label(bots[1])),
            setting: format!("{}{place}; {} starts", self.setting(), self.label(bots[0])),
            result: format!("{winner} wins: {doer} {deed}."),
            warnings: self.audit_game(keys, verdict)?,
            hunts,
            advice: None,
        })
    }

    fn setting(&self) -> String {
        let (game, StoredRound { number, plan, .. }) = (&self.lineup().game, self.round);
        // All the boards of a fair run follow from its seed.
        match plan.fair {
            true => format!("{game}, round {number}"),
            false => format!("{game}, seed {}, round {number}", plan.seed),
        }
    }
}

/// Ends the game between two hunts, and returns them with what the deciding side did.
fn decide<G: Game>(game: &G, mut hunts: [Hunt<G>; 2]) -> (Verdict, Vec<Hunt<G>>, String) {
    let shots = hunts.each_ref().map(|hunt| hunt.turns.len());
    let ended_by = |seat: Seat| {
        Verdict::ended_by(seat, hunts[seat as usize].ending(), shots.map(|n| n as u32))
    };
    let verdict = match hunts.each_ref().map(|hunt| hunt.finish.as_ref()) {
        [_, None] => ended_by(Seat::Starter),
        [None, _] => ended_by(Seat::Second),
        [Some(starter), Some(second)] => {
            let marks =
                |hunt: &Hunt<G>| Vec::from_iter(hunt.turns.iter().map(|it| mark_of(game, it)));
            let marks = hunts.each_ref().map(marks);
            let sides = [
                (starter.outcome(shots[0]), &marks[0][..]),
                (second.outcome(shots[1]), &marks[1][..]),
            ];
            Verdict::between_turns(game.extras().order, sides)
        }
    };
    let waiter = verdict.decider().other() as usize;
    hunts[waiter].turns.truncate(verdict.shots[waiter] as usize);
    hunts[waiter].finish = None;
    hunts[waiter]
        .remarks
        .retain(|it| it.turn <= verdict.shots[waiter]);
    (hunts[0].hider, hunts[1].hider) = (hunts[1].seeker.clone(), hunts[0].seeker.clone());
    let deed = deed(&hunts[verdict.decider() as usize]);
    (verdict, hunts.into(), deed)
}
