//! How the mixing seeker learns from its hunts: by the gradient of its shots (REINFORCE), with a
//! reward for chance in its draws, and by Adam's steps.

use super::mixer::Mixer;
use super::traits::{Aim, NUMBERS, Policy, STAGES, Survey, Target, rough_log2};
use crate::battleship::{Battleship, Board};
use crate::{Game, Result, Stream, View};

/// The hunts of each board.
const HUNTS: usize = 2;
/// The share of the reward for chance while a ship is wounded, when a wasted shot finds nothing.
const WOUND_REWARD: f32 = 0.4;

/// By stage and number of targets, the sum of the shots that were still to come, and their count.
/// A hunt is judged against their mean, which takes much of the luck out of the gradient.
#[derive(Clone)]
pub(super) struct Pace(Vec<[[f32; 2]; STAGES]>);

impl Pace {
    pub fn new(game: &Battleship) -> Self {
        Self(vec![[[0.0; 2]; STAGES]; game.shots().len() + 1])
    }

    pub fn follow(&mut self, lessons: &[Lesson]) {
        const MEMORY: f32 = 0.8;
        let sums = self.0.as_flattened_mut().as_flattened_mut();
        sums.iter_mut().for_each(|sum| *sum *= MEMORY);
        for lesson in lessons {
            add(sums, lesson.pace.0.as_flattened().as_flattened(), 1.0);
        }
    }
}

/// What some hunts teach.
pub(super) struct Lesson {
    /// By board, the mean.
    pub shots: Vec<f64>,
    /// How the shots, less the reward, grow with each number.
    gradient: Policy,
    pace: Pace,
}

impl Lesson {
    /// Hunts the `boards`. Each bit of surprise in a draw earns `reward` shots.
    pub fn of(
        game: &Battleship,
        mut mixer: Mixer,
        boards: &[Board],
        usual: &Pace,
        reward: f32,
        mut stream: Stream,
    ) -> Result<Self> {
        let mut lesson = Self {
            shots: vec![0.0; boards.len()],
            gradient: [[0.0; NUMBERS]; STAGES],
            pace: Pace::new(game),
        };
        let (mut view, mut moves) = (View::new(game), Vec::new());
        for (at, board) in boards.iter().enumerate().flat_map(|board| [board; HUNTS]) {
            view.clear();
            while !game.is_solved(&view)
                && let Some(&drawn) = mixer.draw(&view, &mut stream)
            {
                view.fire(board, drawn.cell)?;
                let survey = &mixer.survey;
                let is_wounded = survey.aim == Aim::Wound;
                let reward = reward * if is_wounded { WOUND_REWARD } else { 1.0 };
                let reward = reward * surprise(survey, &drawn);
                let targets = survey.targets.len();
                moves.push((survey.stage, targets, growth(survey, &drawn), reward));
            }
            let shots = moves.len();
            lesson.shots[at] += shots as f64 / HUNTS as f64;
            while let Some((stage, targets, growth, reward)) = moves.pop() {
                let to_come = (shots - moves.len()) as f32;
                let [sum, count] = usual.0[targets][stage];
                let excess = (to_come * count - sum) / (count + 1.0);
                add(&mut lesson.gradient[stage], &growth, excess - reward);
                add(&mut lesson.pace.0[targets][stage], &[to_come, 1.0], 1.0);
            }
        }
        Ok(lesson)
    }
}

/// How the logarithm of the share of the target that was `drawn` grows with each number.
fn growth(survey: &Survey, drawn: &Target) -> [f32; NUMBERS] {
    let mut growth = [0.0; NUMBERS];
    let likely = survey.targets.iter().filter(|target| target.share > 1e-4);
    let others = likely.map(|target| (target, -target.share));
    for (target, times) in others.chain([(drawn, 1.0)]) {
        growth[survey.aim as usize] += times * (target.log_chance - drawn.log_chance);
        for at in target.traits {
            growth[usize::from(at)] += times;
        }
    }
    growth
}

/// The bits by which `drawn` was more of a surprise than a draw is on average.
fn surprise(survey: &Survey, drawn: &Target) -> f32 {
    let shares = survey.targets.iter().map(|target| target.share);
    let usual: f32 = shares.map(|share| share * rough_log2(share)).sum();
    usual - rough_log2(drawn.share)
}

/// Adam's running means of each gradient and of its square. The last stage stands for all together,
/// so that what holds in every stage is learned sooner.
pub(super) struct Steps {
    means: [[[f32; 2]; NUMBERS]; STAGES + 1],
    taken: i32,
}

impl Steps {
    pub const NONE: Self = Self {
        means: [[[0.0; 2]; NUMBERS]; STAGES + 1],
        taken: 0,
    };

    pub fn take(&mut self, policy: &mut Policy, lessons: &[Lesson], rate: f32) {
        /// Keeps a number that is seldom used from taking full steps on scant evidence.
        const STEADY: f32 = 50.0;
        const MEMORY: [f32; 2] = [0.7, 0.97];
        let mut gradient = [[0.0; NUMBERS]; STAGES + 1];
        let parts = lessons.iter().map(|lesson| &lesson.gradient);
        for (stage, part) in parts.flat_map(|parts| parts.iter().enumerate()) {
            add(&mut gradient[stage], part, 1.0);
            add(&mut gradient[STAGES], part, 1.0);
        }
        self.taken += 1;
        let seen = MEMORY.map(|memory| 1.0 - libm::powf(memory, self.taken as f32));
        let slopes = gradient.as_flattened_mut().iter_mut();
        for (slope, [mean, square]) in slopes.zip(self.means.as_flattened_mut()) {
            *mean += (1.0 - MEMORY[0]) * (*slope - *mean);
            *square += (1.0 - MEMORY[1]) * (*slope * *slope - *square);
            *slope = *mean / seen[0] / ((*square / seen[1]).sqrt() + STEADY);
        }
        for (stage, numbers) in policy.iter_mut().enumerate() {
            add(numbers, &gradient[stage], -rate);
            add(numbers, &gradient[STAGES], -rate);
        }
    }
}

fn add(sums: &mut [f32], parts: &[f32], times: f32) {
    for (sum, part) in sums.iter_mut().zip(parts) {
        *sum += times * part;
    }
}
