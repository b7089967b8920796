//! Judges every move of a seeker's hunts against a reference, and sums the losses up by phase.

use fogbench_games::{
    Bits, Decision, Error, Game, Hunt, Move, Phase, Picture, Result, Reviewer, RoundSeeds, Seat,
    Stream, Study, UNIFORM, View, bail, excerpt, unsolved_cost,
};

use super::context::{self, Context, Studied};
use super::{grades, stored_hunts};
use crate::limits::{ANALYSED_ROUNDS, COSTLY_HUNTS};
use crate::report;
use crate::report::discretion::Discretion;
use crate::report::numbers::counted;
use crate::report::story::{BetterMove, Story};
use crate::run::schedule;
use crate::run::seeker_pool::SeekerPool;
use crate::stats::{Estimate, Moments, mean_of};
use crate::store::Entrant;
use crate::store::tables::records::Records;
use crate::store::tables::studies::{
    ALL_PHASES, JudgedMove, MoveLosses, PhaseLoss, Place, replay_file,
};

/// The moves that seem worst are judged again on this many times the boards, since some only
/// had bad draws. The worst of them are shown.
const SUSPECTS: usize = 24;
const SECOND_LOOK: usize = 4;
const SHOWN: usize = 8;

/// One hunt with its judged moves.
pub(super) struct JudgedHunt<G: Game> {
    /// Its place among the study's hunts, from 0.
    number: u64,
    place: Place,
    pub hunt: Hunt<G>,
    /// Its cost, and that of the reference's own hunt of the board, unless a rival had a say.
    costs: Option<[u32; 2]>,
    pub decisions: Vec<Decision<G>>,
    /// By shot, if it is graded and the game has them.
    pub bits: Vec<Bits>,
}

struct Analysis<'a, G: Game> {
    context: &'a Context<'a, G>,
    game: &'a G,
    reference: SeekerPool<'a, G>,
    samples: usize,
    /// Whether the hunts are few and precious, so that more is made of each.
    is_graded: bool,
}

pub(in crate::engine) fn run<G: Game>(mut context: Context<'_, G>) -> Result<Studied<MoveLosses>> {
    let (game, request) = (&context.game, context.request);
    let Some(usual) = game.catalogue.reference else {
        let game = excerpt(&game.name);
        bail!("{game} cannot draw boards that fit a view, so it cannot be analysed");
    };
    let mut usual_rounds = (context.usual_rounds() / 50).clamp(10, 100);
    if context.asked.rounds > Some(ANALYSED_ROUNDS) {
        bail!("analyse takes at most {ANALYSED_ROUNDS} rounds; lower --rounds");
    }
    let (bot, stored) = match &request.study.stored {
        Some(path) => (None, stored_hunts::read(&context, path, 2 * usual_rounds)?),
        None => (
            Some(game.bot(&context::only(&context.asked.bots, "bot")?)?),
            Vec::new(),
        ),
    };
    let against = request.study.against.clone();
    let against = against.unwrap_or(Entrant::unlabelled(usual.seeker));
    let reference = game.bot(&against.under(&request.limits))?;
    // The bot itself meets each board once.
    context.check_forgets(&reference, None)?;
    let players = Vec::from_iter(bot.iter().chain([&reference]));
    context.settle_seed(&players)?;
    let (context, game) = (&context, &context.game);
    let is_slow = reference.seeker.profile.is_slow || reference.seeker.profile.is_outside;
    let usual_samples = if stored.len() == 1 {
        usual.samples_alone
    } else {
        usual.samples
    };
    let usual_samples = usual_samples / if is_slow { 8 } else { 1 };
    let samples = request.study.samples.unwrap_or(usual_samples);
    let is_graded = bot.as_ref().is_none_or(|bot| bot.seeker.profile.is_costly);
    if is_graded {
        usual_rounds = COSTLY_HUNTS / 2;
    }
    let analysis = Analysis {
        context,
        game: &game.game,
        reference: context.seekers(&reference),
        samples: samples as usize,
        is_graded,
    };
    let (label, count) = match &bot {
        Some(bot) => (
            &bot.entrant.label,
            2 * context.asked.rounds.unwrap_or(usual_rounds),
        ),
        None => (&stored[0].1.seeker, stored.len() as u64),
    };
    let seekers = bot.as_ref().map(|bot| context.seekers(bot));
    let programs = players
        .iter()
        .filter(|it| it.seeker.profile.is_outside)
        .count();
    context.runner.in_pool(programs, || {
        let (hunts, boards) = (counted(count, "hunt"), counted(samples, "board"));
        let status = format!("Analysing {}: {hunts}, each move on {boards}", game.name);
        let progress = context.begin(status, count / 2);
        let hunts = context.stop.each(count as usize, |number| {
            let (place, hunt) = match &seekers {
                Some(seekers) => analysis.play(seekers, number as u64)?,
                None => stored[number].clone(),
            };
            let hunt = analysis.judge(number as u64, place, hunt)?;
            context.stop.note(progress(hunt.number % 2));
            Ok(hunt)
        });
        if hunts.is_empty() {
            context.stop.check()?;
        }
        analysis.conclude(label, &hunts)
    })
}

impl<G: Game> Analysis<'_, G> {
    fn abilities(&self) -> Result<(&dyn Study<G>, &dyn Picture<G>)> {
        let extras = self.game.extras();
        let both = extras.study.zip(extras.picture);
        both.ok_or_else(|| Error::new("this game cannot be analysed"))
    }

    /// Does the `work` of a judge of `board`, whose draws follow from `stream`.
    fn judging<T>(
        &self,
        board: &G::Board,
        stream: Stream,
        work: impl FnOnce(&mut Reviewer<'_, G>) -> Result<T>,
    ) -> Result<T> {
        let ((study, picture), reference) = (self.abilities()?, &self.reference);
        reference.with(|seeker| {
            work(&mut Reviewer {
                game: reference.game,
                cost_of: &|board, view, finish| reference.cost_of(board, view, finish),
                seeker,
                study,
                analyst: picture.analyst(),
                stream,
                board,
                with_random: self.is_graded,
                is_stepwise: self.is_graded,
            })
        })
    }

    /// Plays the hunt that has this `number` in a solo run with the same seed.
    fn play(&self, seekers: &SeekerPool<'_, G>, number: u64) -> Result<(Place, Hunt<G>)> {
        let (board_seed, seed) = RoundSeeds::of_hunt(self.context.seed(), number);
        let board = self.game.draw(&mut Stream::new(board_seed))?;
        let place = Place {
            round: number / 2,
            ..Place::first(Seat::BOTH[number as usize % 2], UNIFORM)
        };
        Ok((place, context::hunt(seekers, UNIFORM, &board, seed)?.0))
    }

    fn judge(&self, number: u64, place: Place, hunt: Hunt<G>) -> Result<JudgedHunt<G>> {
        let (board_seed, seed) = RoundSeeds::of_hunt(self.context.seed(), number);
        let (board, cost) = (&hunt.board, hunt.cost(self.game));
        let mut costs = None;
        if let Some(cost) = cost.filter(|_| place.rival.is_empty()) {
            // Not charged for a failure, which would be a gain for the bot.
            let (view, finish) = self.reference.hunt(board, seed)?;
            costs = Some([cost, self.reference.cost_of(board, &view, &finish)?]);
        }
        let stream = Stream::new(board_seed).sibling();
        let study = self.abilities()?.0;
        Ok(JudgedHunt {
            number,
            decisions: self
                .judging(board, stream, |judge| judge.hunt(&hunt, cost, self.samples))?,
            costs,
            bits: study.bits(if self.is_graded { &hunt.turns } else { &[] }),
            place,
            hunt,
        })
    }

    /// The hunts and turns of the worst moves, each with its loss on new boards.
    fn worst(&self, hunts: &[JudgedHunt<G>]) -> Vec<(usize, usize, Estimate)> {
        let decision = |&(hunt, turn): &(usize, usize)| &hunts[hunt].decisions[turn];
        let turns = |at: usize| (0..hunts[at].decisions.len()).map(move |turn| (at, turn));
        let mut suspects = Vec::from_iter((0..hunts.len()).flat_map(turns));
        let differs = |it: &Decision<G>| it.played.as_ref() != Some(&it.better);
        suspects.retain(|at| decision(at).lost > 0.0 && differs(decision(at)));
        suspects.sort_by(|a, b| decision(b).lost.total_cmp(&decision(a).lost));
        suspects.truncate(if self.is_graded {
            SUSPECTS
        } else {
            SUSPECTS.min(hunts.len())
        });
        let look_again = |suspect: usize| {
            let (at, turn) = suspects[suspect];
            let Some(played) = &hunts[at].decisions[turn].played else {
                return Ok(None);
            };
            let hunt = &hunts[at].hunt;
            let mut view = View::after(self.game, &hunt.turns[..turn])?;
            let (board_seed, _) = RoundSeeds::of_hunt(self.context.seed(), hunts[at].number);
            let stream = Stream::new(board_seed).sibling().sibling();
            let boards = SECOND_LOOK * self.samples;
            let lost = self.judging(&hunt.board, stream, |judge| {
                judge.one_move(&mut view, played, boards)
            })?;
            let lost = Moments::from_iter(lost).mean_estimate();
            let lost = lost.filter(|lost| lost.value > 0.0);
            Ok(lost.map(|lost| (at, turn, lost)))
        };
        let worst = self.context.stop.each(suspects.len(), look_again);
        let mut worst = Vec::from_iter(worst.into_iter().flatten());
        worst.sort_by(|a, b| b.2.value.total_cmp(&a.2.value));
        worst.truncate(SHOWN);
        worst
    }

    fn conclude(&self, label: &str, hunts: &[JudgedHunt<G>]) -> Result<Studied<MoveLosses>> {
        let (phases, worst) = (self.abilities()?.0.phases(), self.worst(hunts));
        let unsolved = unsolved_cost(self.game.shots().len());
        let costs = Vec::from_iter(hunts.iter().filter_map(|hunt| hunt.costs));
        let mean = |figure: &dyn Fn(u32) -> f64| {
            let total = |at: usize| costs.iter().map(|costs| figure(costs[at])).sum::<f64>();
            (!costs.is_empty()).then(|| [0, 1].map(|at| total(at) / costs.len() as f64))
        };
        let of_phase = |(at, &phase)| {
            let is_in = move |decision: &Decision<G>| decision.phase == at || at == phases.len();
            let moves = hunts
                .iter()
                .flat_map(|hunt| &hunt.decisions)
                .filter(|it| is_in(it));
            PhaseLoss {
                phase,
                moves: moves.count() as f64 / hunts.len() as f64,
                lost: sum_in_a_hunt(hunts, &|it| is_in(it).then_some(it.lost)),
            }
        };
        // A move goes by its place among the moves of all hunts.
        let placed = |&(at, turn, lost): &(usize, usize, Estimate)| {
            let before: usize = hunts[..at].iter().map(|hunt| hunt.decisions.len()).sum();
            (before + turn, lost)
        };
        let rows = phases.iter().chain([&ALL_PHASES]).enumerate();
        let losses = MoveLosses {
            subject: self.context.subject(label),
            against: self.reference.label.to_owned(),
            hunts: hunts.len() as u64,
            samples: self.samples as u64,
            phases: rows.map(of_phase).collect(),
            shots: mean(&f64::from),
            solve_rates: mean(&|cost| (cost < unsolved).into()),
            plain_gap: mean_of(&Vec::from_iter(
                costs
                    .iter()
                    .map(|&[own, other]| f64::from(own) - f64::from(other)),
            )),
            luck: sum_in_a_hunt(hunts, &|it| Some(it.luck)),
            grades: if self.is_graded {
                grades::all(hunts, phases)
            } else {
                Vec::new()
            },
            moves: hunts.iter().flat_map(|hunt| hunt.moves(phases)).collect(),
            worst: worst.iter().map(placed).collect(),
        };
        let story = |&(at, turn, lost): &(usize, _, _)| self.story(&hunts[at], turn, lost);
        let stories = Vec::from_iter(worst.iter().map(story));
        let mut files = Vec::new();
        if self.context.is_kept() {
            let replay = |rank: usize| {
                let story = Discretion::applied_to(stories[rank].clone());
                (replay_file(rank), report::replay(self.game, &story))
            };
            files = losses.records().iter().map(Records::to_csv).collect();
            files.extend(schedule::map_in_pool(stories.len(), replay));
        }
        let page = |losses: &MoveLosses, has_files| {
            report::studies::analysis(self.game, losses, &stories, has_files)
        };
        Ok(self.context.conclude("analyse", losses, files, page))
    }

    /// The replay of a hunt whose move at `turn`, from 0, has `lost` shots.
    fn story(&self, judged: &JudgedHunt<G>, turn: usize, lost: Estimate) -> Story<G> {
        let (round, seat) = (judged.place.round, judged.place.seat as u8);
        let title = format!("{} loses shots at move {}", judged.hunt.seeker, turn + 1);
        let setting = format!("{}, round {round}, seat {seat}", self.context.game.name);
        let mut story = Story::of_hunt(title, setting, judged.hunt.clone());
        story.advice = Some(BetterMove {
            turn,
            adviser: self.reference.label.to_owned(),
            better: judged.decisions[turn].better.clone(),
            lost,
        });
        story
    }
}

/// The mean over `hunts` of the sum of a `figure` of their moves. For a single hunt, the interval is
/// that of the sampled boards.
fn sum_in_a_hunt<G: Game>(
    hunts: &[JudgedHunt<G>],
    figure: &dyn Fn(&Decision<G>) -> Option<f64>,
) -> Option<Estimate> {
    let sum = |hunt: &JudgedHunt<G>| hunt.decisions.iter().filter_map(figure).sum();
    let [only] = hunts else {
        return mean_of(&Vec::from_iter(hunts.iter().map(sum)));
    };
    let counted = only.decisions.iter().filter(|it| figure(it).is_some());
    let squares: f64 = counted.map(|it| it.margin * it.margin).sum();
    Some(Estimate::around(sum(only), squares.sqrt()))
}

impl<G: Game> JudgedHunt<G> {
    /// Its rows.
    fn moves(&self, phases: &'static [Phase]) -> impl Iterator<Item = JudgedMove> {
        self.decisions.iter().enumerate().map(|(at, decision)| {
            let played = decision.played.as_ref();
            let answer = self.hunt.turns.get(at).map(|turn| turn.answer.to_string());
            JudgedMove {
                place: self.place.clone(),
                turn: at + 1,
                phase: phases[decision.phase].name,
                played: played.map_or(self.hunt.ending().to_string(), Move::to_string),
                answer: answer.unwrap_or_default(),
                better: decision.better.to_string(),
                expected: decision.expected,
                lost: decision.lost,
                luck: decision.luck,
                random_lost: decision.random_lost,
                bits: self.bits.get(at).copied(),
            }
        })
    }
}
