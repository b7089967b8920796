use std::ops::RangeInclusive;

use fogbench::battleship::{Battleship, Chart, shoot};
use fogbench::lap::Lap;
use fogbench::{Analysis, Move, Result, Seeker, Strategy, Stream, Tournament, View};

use super::served;
use crate::common::{Scratch, number};

fn study(game: &str, bot: &str, against: &str) -> Tournament {
    Tournament::new()
        .game(game)
        .bot(bot)
        .against(against)
        .seed(1)
}

fn width(interval: RangeInclusive<f64>) -> f64 {
    interval.end() - interval.start()
}

#[test]
fn the_total_is_the_exact_gap() {
    for (game, bot, against) in [
        (
            "classic:size=5x5,fleet=3+2+2,sunk=plain",
            "density",
            "posterior",
        ),
        ("lap:size=4x4,regions=2", "sweep", "entropy"),
    ] {
        let exact = Tournament::new()
            .game(game)
            .bot(bot)
            .bot(against)
            .exact()
            .solo()
            .unwrap();
        let [own, reference] = [0, 1].map(|at| exact.matchups()[at].mean_shots().unwrap());
        let found = study(game, bot, against)
            .rounds(300)
            .samples(16)
            .analyse()
            .unwrap();
        assert!(
            found.lost_interval().contains(&(own - reference)),
            "{game}: {found:?}"
        );
        assert!(
            width(found.lost_interval()) < own - reference,
            "{game}: {:?}",
            found.lost_interval()
        );
    }
}

#[test]
fn the_interval_is_at_most_half_as_wide_as_the_plain_one() {
    for game in ["torpedo", "classic"] {
        let found = study(game, "parity", "density")
            .rounds(10)
            .samples(64)
            .analyse()
            .unwrap();
        assert!(
            width(found.lost_interval()) < width(found.plain_interval()) / 2.0,
            "{game}"
        );
    }
}

/// Plays as `strong` does, but at random where `is_weak`.
#[derive(Clone)]
struct Flawed<S, G: fogbench::Game> {
    strong: S,
    is_weak: fn(&View<G>, &mut Stream) -> bool,
}

impl<S: Seeker<Battleship>> Seeker<Battleship> for Flawed<S, Battleship> {
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        self.strong.begin();
        match (self.is_weak)(view, stream) {
            true => shoot(view.random_shot(stream)),
            false => self.strong.choose(view, stream),
        }
    }
}

impl<S: Seeker<Lap>> Seeker<Lap> for Flawed<S, Lap> {
    fn choose(&mut self, view: &View<Lap>, stream: &mut Stream) -> Result<Move<Lap>> {
        let choice = self.strong.choose(view, stream)?;
        let delays = matches!(choice, Move::Claim(_)) && (self.is_weak)(view, stream);
        Ok(view
            .random_shot(stream)
            .filter(|_| delays)
            .map_or(choice, Move::Shot))
    }
}

fn assert_found_in(found: &Analysis, flawed: &str) {
    for (phase, [lost, low, _]) in super::phases(found) {
        match phase == flawed || phase == "all" {
            true => assert!(low > 0.0, "{flawed}: {phase} loses {lost}"),
            false => assert_eq!(lost, 0.0, "{flawed}: {phase}"),
        }
    }
}

#[test]
fn a_planted_flaw_is_found_in_its_phase() {
    fn phase(view: &View<Battleship>) -> (bool, bool) {
        let mut chart = Chart::new(view.game());
        chart.update(view);
        (!chart.wounded().is_empty(), chart.afloat().count() == 1)
    }
    type IsWeak = fn(&View<Battleship>, &mut Stream) -> bool;
    let flaws: [(&str, IsWeak); 3] = [
        ("opening", |view, _| phase(view) == (false, false)),
        ("finishing", |view, _| phase(view).0),
        ("last_ship", |view, _| phase(view) == (false, true)),
    ];
    for (flawed, is_weak) in flaws {
        let bot = Strategy::seeker("flawed", "", move |game: &Battleship, _| {
            Ok(Flawed {
                strong: fogbench::seeker(game, "density")?,
                is_weak,
            })
        });
        let study = study(
            "classic:size=7x7,fleet=4+3+2,touch=none",
            "flawed",
            "density",
        );
        assert_found_in(
            &study.with(bot).rounds(10).samples(32).analyse().unwrap(),
            flawed,
        );
    }
    let hesitant = Strategy::seeker("flawed", "", |game: &Lap, _| {
        Ok(Flawed {
            strong: fogbench::seeker(game, "entropy")?,
            is_weak: |_: &View<Lap>, stream| stream.below(3) > 0,
        })
    });
    let study = study("lap:size=4x4", "flawed", "entropy")
        .with(hesitant)
        .rounds(20);
    assert_found_in(&study.analyse().unwrap(), "late_claim");
}

#[test]
fn the_files_add_up_to_the_hunts_of_a_solo_run() {
    let scratch = Scratch::new();
    let field = "--game torpedo --bot hunt-target --rounds 4 --seed 9";
    scratch.ok(&format!(
        "analyse {field} --samples 50 --threads 1 --out one"
    ));
    scratch.ok(&format!(
        "analyse {field} --samples 50 --threads 3 --out many"
    ));
    assert_eq!(
        scratch.repeatable_files("one"),
        scratch.repeatable_files("many")
    );
    scratch.ok(&format!("solo {field} --each-hunt --out solo"));

    let (moves, phases) = (
        scratch.csv("one/moves.csv"),
        scratch.csv("one/analysis.csv"),
    );
    for hunt in scratch.csv("solo/hunts.csv") {
        let own = Vec::from_iter(
            moves
                .iter()
                .filter(|row| ["round", "seat"].iter().all(|&key| row[key] == hunt[key])),
        );
        let turns = Vec::from_iter(
            own.iter()
                .map(|row| format!("{} {}", row["move"], row["answer"])),
        );
        assert_eq!(turns.join("; "), hunt["moves"]);
        let added: f64 = own
            .iter()
            .map(|row| number(row, "shots_lost") + number(row, "luck"))
            .sum();
        assert!((number(own[0], "expected_shots") + added - number(&hunt, "shots")).abs() < 1e-4);
    }
    assert!(
        scratch
            .read("one/analysis.csv")
            .starts_with("game,bot,against,phase,hunts,shots_lost,lost_low,lost_high,")
    );
    assert_eq!(
        Vec::from_iter(phases.iter().map(|row| &row["phase"])),
        ["opening", "finishing", "last_ship", "all"]
    );
    for phase in &phases {
        let own = moves
            .iter()
            .filter(|row| [&row["phase"], "all"].contains(&phase["phase"].as_str()));
        let lost = own.map(|row| number(row, "shots_lost")).sum::<f64>() / 8.0;
        assert!((lost - number(phase, "shots_lost")).abs() < 1e-4);
    }
    assert!(
        scratch
            .read("one/report.html")
            .contains("href=\"replay-1.html\"")
    );
    assert!(scratch.read("one/replay-1.html").contains("would play"));
}

#[test]
fn outside_bots_are_judged_and_judge_as_built_in_ones_do() {
    let phases = |bot: &str, against: &str| {
        let found = study("classic:size=4x4,fleet=3+2", bot, against)
            .rounds(3)
            .samples(8)
            .analyse()
            .unwrap();
        Vec::from_iter(super::phases(&found).into_iter().map(|row| row.1[0]))
    };
    let inside = phases("parity", "density");
    assert!(inside[3] != 0.0);
    assert_eq!(phases(&served("parity"), "density"), inside);
    assert_eq!(phases("parity", &served("density")), inside);
}
