//! A player's figures move by move, which need no finished hunt: legality, strength and usage.

use fogbench_games::{Bits, Decision, Ending, Game, Move, Phase, Usage};

use super::analyse::JudgedHunt;
use crate::stats::{Estimate, mean_of};
use crate::store::tables::studies::{ALL_PHASES, Grade};

/// What one hunt adds to a figure, and to the count that it is divided by.
type Part<'a, G> = &'a dyn Fn(&JudgedHunt<G>) -> [f64; 2];

pub(super) fn all<G: Game>(hunts: &[JudgedHunt<G>], phases: &[Phase]) -> Vec<Grade> {
    let topics = [
        legality(hunts),
        strength(hunts, phases),
        claiming(hunts, phases),
        usage(hunts),
    ];
    topics.into_iter().flatten().flatten().collect()
}

/// The ratio of two sums. Hunts are its samples, since the moves of one depend on each other.
fn ratio<G: Game>(
    hunts: &[JudgedHunt<G>],
    topic: &'static str,
    [measure, meaning]: [&str; 2],
    part: Part<'_, G>,
) -> Option<Grade> {
    let parts = Vec::from_iter(hunts.iter().map(part));
    let [total, count] = [0, 1].map(|at| parts.iter().map(|part| part[at]).sum::<f64>());
    let value = (count > 0.0).then(|| total / count)?;
    let excesses = Vec::from_iter(parts.iter().map(|[total, count]| total - value * count));
    let excess = mean_of(&excesses).map(|it| it.times(hunts.len() as f64 / count));
    Some(Grade {
        topic,
        measure: measure.to_owned(),
        meaning: meaning.to_owned(),
        value,
        interval: excess.map(|it| Estimate {
            value,
            low: value + it.low,
            high: value + it.high,
        }),
        random: None,
        reference: None,
    })
}

/// The mean of a `figure` in each of the `items` of each hunt.
fn mean<T>(items: impl Iterator<Item = T>, figure: impl Fn(T) -> f64) -> [f64; 2] {
    items.fold([0.0; 2], |[total, count], item| {
        [total + figure(item), count + 1.0]
    })
}

fn used<G: Game>(judged: &JudgedHunt<G>, name: &str) -> f64 {
    let amounts = judged.hunt.remarks.iter().flat_map(|it| it.usage.amounts());
    amounts.filter(|it| it.0 == name).map(|it| it.1).sum()
}

fn legality<G: Game>(hunts: &[JudgedHunt<G>]) -> Vec<Option<Grade>> {
    let share = |names, part: Part<'_, G>, usual| {
        let mut grade = ratio(hunts, "Legality", names, part)?;
        if let Some(it) = &mut grade.interval {
            (it.low, it.high) = (it.low.max(0.0), it.high.min(1.0));
        }
        Some(Grade {
            random: Some(usual),
            reference: Some(usual),
            ..grade
        })
    };
    let ended = |ending| move |it: &JudgedHunt<G>| [(it.hunt.ending() == ending).into(), 1.0];
    let legal = |it: &_| [used(it, "calls") - used(it, "illegal"), used(it, "calls")];
    vec![
        share(["legal_replies", "share of its calls"], &legal, 1.0),
        share(
            ["resigned", "share of its hunts"],
            &ended(Ending::Resigned),
            0.0,
        ),
        share(
            ["forfeited", "share of its hunts"],
            &ended(Ending::Forfeit),
            0.0,
        ),
    ]
}

/// Only the moves that it made count, so giving up neither flatters nor harms these.
fn strength<G: Game>(hunts: &[JudgedHunt<G>], phases: &[Phase]) -> Vec<Option<Grade>> {
    let of_phase = |(at, phase): (usize, &Phase)| {
        let is_in =
            |it: &&Decision<G>| it.played.is_some() && [it.phase, phases.len()].contains(&at);
        let names = [&*format!("lost_{}", phase.name), phase.meaning];
        let of = |loss: fn(&Decision<G>) -> f64| {
            let part = |it: &JudgedHunt<G>| mean(it.decisions.iter().filter(is_in), loss);
            ratio(hunts, "Shots lost for each move", names, &part)
        };
        Some(Grade {
            random: Some(of(|it| it.random_lost.unwrap_or_default())?.value),
            reference: Some(0.0),
            ..of(|it| it.lost)?
        })
    };
    phases
        .iter()
        .chain([&ALL_PHASES])
        .enumerate()
        .map(of_phase)
        .collect()
}

fn claiming<G: Game>(hunts: &[JudgedHunt<G>], phases: &[Phase]) -> Vec<Option<Grade>> {
    const TOPIC: &str = "Windows and the claim";
    let Some(due) = phases.iter().position(|it| it.name == Phase::LATE_CLAIM) else {
        return Vec::new();
    };
    let bits = |of: fn(&Bits) -> f64| {
        let names = ["bits", "that a window told, beside the best one's"];
        ratio(hunts, TOPIC, names, &|it| mean(it.bits.iter(), of))
    };
    let is_claim = |it: &&Decision<G>| matches!(it.played, Some(Move::Claim(_)));
    let early = |it: &JudgedHunt<G>| {
        let left = |claim: &Decision<G>| claim.expected - it.hunt.turns.len() as f64;
        mean(it.decisions.iter().filter(is_claim), |claim| {
            if claim.phase == due { 0.0 } else { left(claim) }
        })
    };
    let late = |it: &JudgedHunt<G>| {
        let overdue = it
            .decisions
            .iter()
            .filter(|it| it.phase == due && it.played.is_some());
        [
            overdue.clone().filter(|it| !is_claim(it)).count() as f64,
            overdue.count().min(1) as f64,
        ]
    };
    let timely = |grade| Grade {
        reference: Some(0.0),
        ..grade
    };
    vec![
        bits(|it| it.played).map(|grade| Grade {
            random: bits(|it| it.mean).map(|it| it.value),
            reference: bits(|it| it.best).map(|it| it.value),
            ..grade
        }),
        ratio(
            hunts,
            TOPIC,
            ["claim_early", "windows still needed when it claimed"],
            &early,
        )
        .map(timely),
        ratio(
            hunts,
            TOPIC,
            ["claim_late", "windows shot once the board was certain"],
            &late,
        )
        .map(timely),
    ]
}

fn usage<G: Game>(hunts: &[JudgedHunt<G>]) -> Vec<Option<Grade>> {
    let (mut totals, remarks) = (
        Usage::default(),
        hunts.iter().flat_map(|it| &it.hunt.remarks),
    );
    totals.add(remarks.flat_map(|remark| remark.usage.amounts()));
    let of_name = |(name, total): (&str, f64)| {
        let names = [&*format!("usage_{name}"), &format!("{total} in all")];
        ratio(hunts, "Usage for each move", names, &|it| {
            [used(it, name), it.decisions.len() as f64]
        })
    };
    totals.amounts().map(of_name).collect()
}
