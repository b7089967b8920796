//! Judges every move of a seeker's hunts against a reference, and sums the losses up by phase.

use fogbench_games::{
    Decision, Ending, Error, Finish, Game, Hunt, Move, Phase, Picture, Result, Reviewer, Seat,
    Stream, Study, UNIFORM, View, bail, excerpt,
};

use super::context::{self, Context, Studied};
use crate::engine::prepare::bots::PreparedBot;
use crate::limits::ANALYSED_ROUNDS;
use crate::report;
use crate::report::discretion::Discretion;
use crate::report::numbers::counted;
use crate::report::story::{BetterMove, Story};
use crate::run::seeker_pool::{SeekerPool, unsolved_cost};
use crate::run::{RoundSeeds, schedule};
use crate::stats::{Estimate, Moments, mean_of};
use crate::store::Entrant;
use crate::store::tables::records::Records;
use crate::store::tables::studies::{ALL_PHASES, JudgedMove, MoveLosses, PhaseLoss, replay_file};

/// The moves that seem worst are judged again on this many times the boards, since some only
/// had bad draws. The worst of them are shown.
const SUSPECTS: usize = 24;
const SECOND_LOOK: usize = 4;
const SHOWN: usize = 8;

/// One hunt with its judged moves.
struct JudgedHunt<G: Game> {
    /// Its place among the study's hunts, from 0.
    number: u64,
    hunt: Hunt<G>,
    /// Its cost, and that of the reference's own hunt of the board.
    costs: [u32; 2],
    decisions: Vec<Decision<G>>,
}

struct Analysis<'a, G: Game> {
    context: &'a Context<'a, G>,
    bot: SeekerPool<'a, G>,
    reference: SeekerPool<'a, G>,
    samples: usize,
}

pub(in crate::engine) fn run<G: Game>(mut context: Context<'_, G>) -> Result<Studied<MoveLosses>> {
    let bot = &context::only(&context.asked.bots, "bot")?;
    let (game, request) = (&context.game, context.request);
    let Some((usual_reference, usual_samples)) = game.catalogue.reference else {
        let game = excerpt(&game.name);
        bail!("{game} cannot draw boards that fit a view, so it cannot be analysed");
    };
    let usual_rounds = (context.usual_rounds() / 50).clamp(10, 100);
    let rounds = context.asked.rounds.unwrap_or(usual_rounds);
    if rounds > ANALYSED_ROUNDS {
        bail!("analyse takes at most {ANALYSED_ROUNDS} rounds; lower --rounds");
    }
    let against = request.study.against.clone();
    let against = against.unwrap_or(Entrant::unlabelled(usual_reference));
    let (bot, reference) = (game.bot(bot)?, game.bot(&against.under(&request.limits))?);
    // The bot itself meets each board once.
    context.check_forgets(&reference, None)?;
    context.settle_seed(&[&bot, &reference])?;
    let (context, game) = (&context, &context.game);
    let profiles = [&bot.seeker.profile, &reference.seeker.profile];
    let is_slow = profiles[1].is_slow || profiles[1].is_outside;
    let usual_samples = usual_samples / if is_slow { 8 } else { 1 };
    let samples = request.study.samples.unwrap_or(usual_samples);
    let analysis = Analysis {
        context,
        bot: context.seekers(&bot),
        reference: context.seekers(&reference),
        samples: samples as usize,
    };
    let programs = profiles.iter().filter(|it| it.is_outside).count();
    context.runner.in_pool(programs, || {
        let (hunts, boards) = (counted(2 * rounds, "hunt"), counted(samples, "board"));
        let status = format!("Analysing {}: {hunts}, each move on {boards}", game.name);
        let progress = context.begin(status, rounds);
        let hunts = context.stop.each(2 * rounds as usize, |number| {
            let hunt = analysis.hunt(number as u64)?;
            context.stop.note(progress(hunt.number % 2));
            Ok(hunt)
        });
        if hunts.is_empty() {
            context.stop.check()?;
        }
        analysis.conclude(&bot, &hunts)
    })
}

impl<G: Game> Analysis<'_, G> {
    fn abilities(&self) -> Result<(&dyn Study<G>, &dyn Picture<G>)> {
        let extras = self.bot.game.extras();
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
            })
        })
    }

    /// Plays and judges the hunt that has this `number` in a solo run with the same seed.
    fn hunt(&self, number: u64) -> Result<JudgedHunt<G>> {
        let (board_seed, seed) = RoundSeeds::of_hunt(self.context.seed(), number);
        let board = self.bot.game.draw(&mut Stream::new(board_seed))?;
        let (hunt, cost) = context::hunt(&self.bot, UNIFORM, &board, seed)?;
        let moves = hunt.choices().map(Some);
        let failure = hunt.finish.as_ref().and_then(Finish::failure);
        let moves = moves.chain(failure.map(|_| None)).collect();
        // Not charged for a failure, which would be a gain for the bot.
        let (view, finish) = self.reference.hunt(&board, seed)?;
        let costs = [cost, self.reference.cost_of(&board, &view, &finish)?];
        let stream = Stream::new(board_seed).sibling();
        Ok(JudgedHunt {
            number,
            decisions: self.judging(&board, stream, |judge| {
                judge.hunt(moves, cost, self.samples)
            })?,
            costs,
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
        suspects.truncate(SUSPECTS.min(hunts.len()));
        let look_again = |suspect: usize| {
            let (at, turn) = suspects[suspect];
            let Some(played) = &hunts[at].decisions[turn].played else {
                return Ok(None);
            };
            let hunt = &hunts[at].hunt;
            let mut view = View::after(self.bot.game, &hunt.turns[..turn])?;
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

    fn conclude(
        &self,
        bot: &PreparedBot<G>,
        hunts: &[JudgedHunt<G>],
    ) -> Result<Studied<MoveLosses>> {
        let (phases, worst) = (self.abilities()?.0.phases(), self.worst(hunts));
        let unsolved = unsolved_cost(self.bot.game.shots().len());
        let each =
            |figure: &dyn Fn(&JudgedHunt<G>) -> f64| Vec::from_iter(hunts.iter().map(figure));
        let mean = |figure: &dyn Fn(&JudgedHunt<G>) -> f64| {
            each(figure).iter().sum::<f64>() / hunts.len() as f64
        };
        let of_phase = |(at, &phase)| {
            let is_in = move |decision: &&Decision<G>| decision.phase == at || at == phases.len();
            PhaseLoss {
                phase,
                moves: mean(&|hunt| hunt.decisions.iter().filter(is_in).count() as f64),
                lost: mean_of(&each(&|hunt| {
                    hunt.decisions.iter().filter(is_in).map(|d| d.lost).sum()
                })),
            }
        };
        // A move goes by its place among the moves of all hunts.
        let placed = |&(at, turn, lost): &(usize, usize, Estimate)| {
            let before: usize = hunts[..at].iter().map(|hunt| hunt.decisions.len()).sum();
            (before + turn, lost)
        };
        let rows = phases.iter().chain([&ALL_PHASES]).enumerate();
        let losses = MoveLosses {
            subject: self.context.subject(bot),
            against: self.reference.label.to_owned(),
            hunts: hunts.len() as u64,
            samples: self.samples as u64,
            phases: rows.map(of_phase).collect(),
            shots: [0, 1].map(|at| mean(&|hunt| hunt.costs[at].into())),
            solve_rates: [0, 1].map(|at| mean(&|hunt| (hunt.costs[at] < unsolved).into())),
            plain_gap: mean_of(&each(&|hunt| {
                f64::from(hunt.costs[0]) - f64::from(hunt.costs[1])
            })),
            luck: mean_of(&each(&|hunt| hunt.decisions.iter().map(|d| d.luck).sum())),
            moves: hunts.iter().flat_map(|hunt| hunt.moves(phases)).collect(),
            worst: worst.iter().map(placed).collect(),
        };
        let story = |&(at, turn, lost): &(usize, _, _)| self.story(&hunts[at], turn, lost);
        let stories = Vec::from_iter(worst.iter().map(story));
        let mut files = Vec::new();
        if self.context.is_kept() {
            let replay = |rank: usize| {
                let story = Discretion::applied_to(stories[rank].clone());
                (replay_file(rank), report::replay(self.bot.game, &story))
            };
            files = losses.records().iter().map(Records::to_csv).collect();
            files.extend(schedule::map_in_pool(stories.len(), replay));
        }
        let page = |losses: &MoveLosses, has_files| {
            report::studies::analysis(self.bot.game, losses, &stories, has_files)
        };
        Ok(self.context.conclude("analyse", losses, files, page))
    }

    /// The replay of a hunt whose move at `turn`, from 0, has `lost` shots.
    fn story(&self, judged: &JudgedHunt<G>, turn: usize, lost: Estimate) -> Story<G> {
        let (round, seat) = (judged.number / 2, judged.number % 2);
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

impl<G: Game> JudgedHunt<G> {
    /// Its rows.
    fn moves(&self, phases: &'static [Phase]) -> impl Iterator<Item = JudgedMove> {
        self.decisions.iter().enumerate().map(|(at, decision)| {
            let played = decision.played.as_ref();
            let answer = self.hunt.turns.get(at).map(|turn| turn.answer.to_string());
            JudgedMove {
                round: self.number / 2,
                seat: Seat::BOTH[self.number as usize % 2],
                turn: at + 1,
                phase: phases[decision.phase].name,
                played: played.map_or(Ending::Forfeit.to_string(), Move::to_string),
                answer: answer.unwrap_or_default(),
                better: decision.better.to_string(),
                expected: decision.expected,
                lost: decision.lost,
                luck: decision.luck,
            }
        })
    }
}
