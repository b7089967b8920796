//! Learns the table of `minimax` by letting its two sides adapt to each other.
//!
//! A population of boards breeds towards those that the seeker finds late, while the seeker
//! [learns](super::lesson) to find them sooner. The hider's weights are then fitted to the boards of
//! the later generations.

use std::sync::Arc;

use rayon::prelude::*;

use super::learned;
use super::lesson::{Lesson, Pace, Steps};
use super::mixer::Mixer;
use super::traits::{FIRSTS, NUMBERS, Policy, STAGES};
use super::weights::Factors;
use crate::battleship::{Battleship, Board, Touch};
use crate::chance::lottery::Lottery;
use crate::{Error, Game, Result, Stream, Study};

/// The boards of a generation. One in twenty is uniform, and the others are bred.
const BOARDS: usize = 2048;
/// They breed in groups of this many, or a single family would soon take over.
const ISLAND: usize = 256;
/// The boards that one thread takes at a time.
const CHUNK: usize = 64;
/// The share of the children that differ from their parent.
const CHANGED: f64 = 0.4;
/// A uniform board has this share of the children of a bred one, since its long hunts are likelier
/// to be luck.
const NEWCOMER: f64 = 0.3;
/// The first step of a number, over the spread of the boards' shots: the noisier, the shorter.
const STEP: f32 = 0.13;

/// The generations, and the shots that a bit of chance is worth, as tuned for each preset. With less
/// reward the seeker does better on uniform boards, and worse on its worst.
fn schedule(game: &Battleship) -> (usize, f32) {
    match game.touch() {
        Touch::Any => (240, 0.055),
        Touch::Corners => (600, 0.014),
        Touch::None => (120, 0.035),
    }
}

/// The table for `game`, from hunts on the current thread pool.
pub fn learn(game: &Battleship) -> Result<String> {
    let (factors, mut stream) = (Factors::new(game), Stream::new(1 << 60));
    let mut mixer = Mixer::new(game, &factors, rule_of_thumb(game));
    let mut boards = (0..BOARDS)
        .map(|_| game.draw(&mut stream))
        .collect::<Result<Vec<_>>>()?;
    let (generations, reward) = schedule(game);
    let mut sample = Vec::new();
    let (mut steps, mut pace, mut spread) = (Steps::NONE, Pace::new(game), None);
    for generation in 0..generations {
        let chunks = Vec::from_iter(boards.chunks(CHUNK).map(|boards| (boards, stream.bits())));
        let play = |&(boards, seed): &(&[Board], u64)| {
            let stream = Stream::new(seed);
            Lesson::of(game, mixer.clone(), boards, &pace, reward, stream)
        };
        let lessons = chunks.par_iter().map(play).collect::<Result<Vec<_>>>()?;
        pace.follow(&lessons);
        // The first generation only measures the pace and the spread.
        if let Some(spread) = spread {
            let step = STEP / spread * (1.0 - generation as f32 / generations as f32);
            steps.take(Arc::make_mut(&mut mixer.policy), &lessons, step);
        }
        let shots = Vec::from_iter(lessons.into_iter().flat_map(|lesson| lesson.shots));
        spread.get_or_insert(mean_and_spread(&shots).1 as f32);
        let islands = boards.chunks(ISLAND).zip(shots.chunks(ISLAND));
        let islands = islands.map(|(boards, shots)| breed(game, boards, shots, &mut stream));
        boards = islands.collect::<Result<Vec<_>>>()?.concat();
        if generation >= generations / 2 {
            sample.extend(boards.iter().step_by(8).cloned());
        }
    }
    // Where ships may touch, the bred boards are clusters, which a seeker who knows it finds sooner
    // than uniform boards. Level weights do better.
    let weights = match game.touch() {
        Touch::Any => factors.level(game),
        _ => factors.fit(game, &sample)?,
    };
    Ok(learned::write(game, &factors, &mixer.policy, &weights))
}

/// Where learning starts: likely cells, most of all those that corner the smallest ship if it has
/// two cells, and those that lie near hits.
fn rule_of_thumb(game: &Battleship) -> Policy {
    let mut numbers = [0.0; NUMBERS];
    numbers[..3].copy_from_slice(&[3.0, 6.0, 6.0]);
    numbers[FIRSTS[4]..][..4].copy_from_slice(&[0.0, 0.3, 0.6, 0.9]);
    if game.fleet().last() == Some(&2) {
        numbers[FIRSTS[5]..][..4].copy_from_slice(&[0.0, 6.0, 0.0, 1.0]);
    }
    [numbers; STAGES]
}

fn mean_and_spread(shots: &[f64]) -> (f64, f64) {
    let mean = shots.iter().sum::<f64>() / shots.len() as f64;
    let square = |shots: &f64| (shots - mean) * (shots - mean);
    let squares: f64 = shots.iter().map(square).sum();
    (mean, (squares / shots.len() as f64).sqrt().max(0.1))
}

/// The next generation. The more `shots` a board took, the more children it has.
fn breed(
    game: &Battleship,
    boards: &[Board],
    shots: &[f64],
    stream: &mut Stream,
) -> Result<Vec<Board>> {
    let ((mean, spread), bred) = (mean_and_spread(shots), boards.len() - boards.len() / 20);
    let fitness =
        |(at, shots)| libm::exp((shots - mean) / spread) * if at < bred { 1.0 } else { NEWCOMER };
    let parents = Lottery::new(boards.iter().zip(shots.iter().enumerate().map(fitness)));
    let parents = parents.ok_or_else(|| Error::new("no board is left"))?;
    let child = |at: usize| {
        // Evenly spaced lots lose fewer lines of descent to chance than free ones would.
        let parent = *parents.at((at as f64 + stream.fraction()) / bred as f64);
        if stream.fraction() < CHANGED {
            game.nudge(parent, stream)
        } else {
            parent.clone()
        }
    };
    let mut children = Vec::from_iter((0..bred).map(child));
    while children.len() < boards.len() {
        children.push(game.draw(stream)?);
    }
    Ok(children)
}
