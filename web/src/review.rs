//! The figures of `analyse` for one hunt, a move at a time, with the reason for each.

use fogbench_games::{
    DEFAULT_SEED, Decision, Error, Finish, Hunt, Move, Phase, Result, Reviewer, RoundSeeds, Sample,
    SeekerInstance, Stream, View, bail, cost,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::offered::Offered;
use crate::pictured::Choice;
use crate::table::{Table, legal_move};

/// A loss counts from this many margins on. With one, a sound hunt would have a slip by chance.
const CLEAR: f64 = 1.5;
/// Such a loss is a slip, and from this many shots on a mistake.
const MISTAKE: f64 = 0.5;

/// A review as far as it has come. It starts as `{}`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Review {
    moves: Vec<Judged>,
    /// The boards that still fit, each with the seed and the cost of the reference's hunt.
    samples: Vec<(String, String, u32)>,
    /// They come with the last move.
    totals: Option<Totals>,
}

#[derive(Serialize, Deserialize)]
struct Judged {
    expected: f64,
    lost: f64,
    margin: f64,
    /// It is known only with the next move's figures.
    luck: Option<f64>,
    grade: String,
    why: String,
    /// As [`Offered::promise`], of the shot that was made and of the reference's.
    promise: Option<[f64; 2]>,
    better: Value,
}

/// The first three add up to the `cost`.
#[derive(Serialize, Deserialize)]
struct Totals {
    expected: f64,
    lost: f64,
    luck: f64,
    /// If the hunt is unfinished, this is with the reference to finish it.
    cost: f64,
    /// That of what was lost, and so of the luck.
    margin: f64,
}

/// Does the `work` of the judge that `analyse` has for a saved game. It is told the number of samples.
fn judging<G: Offered, T>(
    table: &Table<'_, G>,
    side: usize,
    work: impl FnOnce(&mut Reviewer<'_, G>, &Hunt<G>, usize) -> Result<T>,
) -> Result<T> {
    let (game, catalogue) = (&table.loaded.game, &table.loaded.catalogue);
    let (Some(hunt), Some(reference), Some(study)) = (
        table.hunts.get(side),
        catalogue.reference,
        game.extras().study,
    ) else {
        bail!("this game has no hunt {side} to review");
    };
    let cost_of = |_: &G::Board, view: &View<G>, finish: &Finish<G>| match finish.failure() {
        Some(failure) => Err(failure.clone()),
        None => Ok(cost(view, finish.ending())),
    };
    let judge = &mut Reviewer {
        game,
        cost_of: &cost_of,
        seeker: &mut SeekerInstance::new(&catalogue.seeker(game, &reference.seeker.parse()?)?.0),
        study,
        analyst: game.analyst(),
        stream: Stream::new(RoundSeeds::of_hunt(DEFAULT_SEED, 0).0).sibling(),
        board: &hunt.board,
        with_random: false,
        is_stepwise: true,
    };
    work(judge, hunt, reference.samples_alone as usize)
}

/// Judges the next move, or adds up the totals after the last.
pub(crate) fn advance<G: Offered>(
    table: &Table<'_, G>,
    side: usize,
    mut review: Review,
) -> Result<Value> {
    judging(table, side, |judge, hunt, boards| {
        let (game, at) = (judge.game, review.moves.len());
        let mut view = View::after(game, &hunt.turns[..at.min(hunt.turns.len())])?;
        let read = |sample| read_sample(&view, sample);
        let mut samples = review
            .samples
            .iter()
            .take(boards)
            .map(read)
            .collect::<Result<_>>()?;
        let (whole, played) = (hunt.cost(game), hunt.moves().nth(at));
        let expected = match (&played, whole) {
            (None, Some(cost)) => cost.into(),
            _ => judge.expect(&mut view, &mut samples, boards)?,
        };
        if let Some(last) = review.moves.last_mut() {
            last.luck = Some(expected - last.expected - last.lost);
        }
        if let Some(played) = played {
            let decision = judge.judge(&mut view.clone(), &mut samples, played, whole)?;
            review.moves.push(judged(judge, &view, &decision)?);
        } else {
            let sum = |figure: fn(&Judged) -> f64| review.moves.iter().map(figure).sum::<f64>();
            review.totals = Some(Totals {
                expected: review
                    .moves
                    .first()
                    .map_or(expected, |first| first.expected),
                lost: sum(|it| it.lost),
                luck: sum(|it| it.luck.unwrap_or(0.0)),
                cost: expected,
                margin: sum(|it| it.margin * it.margin).sqrt(),
            });
            samples.clear();
        }
        let written = |it: &Sample<G>| (it.board.to_string(), it.seed.to_string(), it.cost);
        review.samples = samples.iter().map(written).collect();
        Ok(json!(review))
    })
}

fn read_sample<G: Offered>(
    view: &View<G>,
    (board, seed, cost): &(String, String, u32),
) -> Result<Sample<G>> {
    let (board, mut again) = (view.game().parse_board(board)?, View::new(view.game()));
    view.turns()
        .iter()
        .try_for_each(|turn| again.fire(&board, turn.shot))?;
    match seed.parse() {
        Ok(seed) if again.turns() == view.turns() => Ok(Sample {
            board,
            seed,
            cost: *cost,
        }),
        _ => bail!("the review is not of this hunt; begin it again"),
    }
}

/// Judges another `choice` in place of the move at `turn`.
pub(crate) fn retry<G: Offered>(
    table: &Table<'_, G>,
    side: usize,
    turn: usize,
    choice: &str,
) -> Result<Value> {
    judging(table, side, |judge, hunt, boards| {
        let earlier = hunt
            .turns
            .get(..turn)
            .ok_or_else(|| Error::new("the hunt has no such move"))?;
        let (view, mut samples) = (View::after(judge.game, earlier)?, Vec::new());
        let (played, mut after) = (legal_move(&view, choice)?, view.clone());
        judge.expect(&mut after, &mut samples, boards)?;
        // Without its answer, since the board may only stand for one on paper.
        let shot = Choice::of(judge.game, &played);
        let decision = judge.judge(&mut after, &mut samples, Some(played), None)?;
        Ok(json!({ "judged": judged(judge, &view, &decision)?, "shot": shot }))
    })
}

fn judged<G: Offered>(
    judge: &Reviewer<'_, G>,
    view: &View<G>,
    decision: &Decision<G>,
) -> Result<Judged> {
    let &Decision {
        expected,
        lost,
        margin,
        ..
    } = decision;
    let (played, better) = (&decision.played, &decision.better);
    let promise = match (played, better) {
        (Some(Move::Shot(own)), Move::Shot(other)) => Some(G::promise(view, [*own, *other])?),
        _ => None,
    };
    let is_same = match (played, better) {
        (Some(Move::Claim(own)), Move::Claim(other)) => {
            judge.game.judge_claim(other, own) == Some(true)
        }
        _ => played.as_ref() == Some(better),
    };
    let is_clear = lost.abs() > CLEAR * margin;
    let grade = match lost {
        _ if is_same => "best",
        _ if !is_clear => "good",
        ..0.0 => "better",
        ..MISTAKE => "slip",
        _ => "mistake",
    };
    let is_slip = is_clear && lost > 0.0;
    let phase = judge.study.phases()[decision.phase].name;
    let why = match (played, promise) {
        (None, _) => "gaveUp",
        (Some(Move::Claim(_)), _) if is_same => "claimed",
        (Some(Move::Claim(_)), _) if phase == Phase::LATE_CLAIM => "misread",
        (Some(Move::Claim(_)), _) => "guessed",
        (_, None) => "late",
        _ if is_same => "same",
        (_, Some([0.0, _])) => "known",
        (_, Some([own, other])) if is_slip && own < other / 2.0 && phase == "finishing" => {
            "wounded"
        }
        _ => "promise",
    };
    Ok(Judged {
        expected,
        lost,
        margin,
        luck: None,
        grade: grade.to_owned(),
        why: why.to_owned(),
        promise,
        better: json!(Choice::of(judge.game, better)),
    })
}
