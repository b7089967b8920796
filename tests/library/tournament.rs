//! A `Tournament` gives what the command gives.

use std::time::Duration;

use fogbench::{Criterion, ErrorKind, Event, Results, Tournament};

use super::{TINY, observed, pair, ruled};
use crate::common::{Row, Scratch};

/// Asserts that a row of a CSV file has these `names`, and then these `figures` in `columns`.
#[track_caller]
fn assert_row(row: &Row, columns: &str, names: &[&str], figures: &[f64]) {
    let cells = Vec::from_iter(columns.split(',').map(|column| row[column].as_str()));
    let (own_names, own_figures) = cells.split_at(names.len());
    assert_eq!(own_names, names);
    let rounded = |figure: f64| format!("{figure:.6}");
    let own = own_figures
        .iter()
        .map(|cell| rounded(cell.parse().unwrap()));
    assert!(
        own.eq(figures.iter().copied().map(rounded)),
        "{row:?} {figures:?}"
    );
}

fn assert_is_stored(results: &Results, scratch: &Scratch, folder: &str) {
    let rows = |file: &str, count: usize| {
        let rows = scratch.csv(&format!("{folder}/{file}"));
        assert!(count > 0 && rows.len() == count, "{file}");
        rows
    };
    let standings = results.standings();
    for (row, s) in rows("standings.csv", standings.len()).iter().zip(standings) {
        let counts = [s.rank() as u64, s.games(), s.wins(), s.forfeits()].map(|n| n as f64);
        assert_row(
            row,
            "game,bot,rank,games,wins,forfeits",
            &[s.game(), s.bot()],
            &counts,
        );
        let ((low, high), (least, most)) =
            (s.win_interval().into_inner(), s.elo_interval().into_inner());
        let figures = [
            s.win_rate(),
            low,
            high,
            s.elo(),
            least,
            most,
            s.mean_shots().unwrap(),
            s.solved_rate(),
        ];
        let columns = "win_rate,win_low,win_high,elo,elo_low,elo_high,mean_shots,solved_rate";
        assert_row(row, columns, &[], &figures);
    }
    let pairings = results.pairings();
    for (row, p) in rows("pairs.csv", pairings.len()).iter().zip(pairings) {
        let counts = [p.games(), p.wins(), p.wins_as_starter()].map(|n| n as f64);
        assert_row(
            row,
            "game,bot,rival,games,wins,wins_as_starter",
            &[p.game(), p.bot(), p.rival()],
            &counts,
        );
        let (low, high) = p.win_interval().into_inner();
        assert_row(
            row,
            "win_rate,win_low,win_high",
            &[],
            &[p.win_rate(), low, high],
        );
    }
    let matchups = results.matchups();
    for (row, m) in rows("solo.csv", matchups.len()).iter().zip(matchups) {
        let counts = [m.hunts(), m.solved(), m.histogram().len() as u64 - 1].map(|n| n as f64);
        assert_row(
            row,
            "game,bot,hider,hunts,solved,max",
            &[m.game(), m.bot(), m.hider()],
            &counts,
        );
        let (low, high) = m.shots_interval().into_inner();
        assert_row(
            row,
            "mean_shots,shots_low,shots_high",
            &[],
            &[m.mean_shots().unwrap(), low, high],
        );
    }
}

#[test]
fn a_tournament_and_its_stored_run_give_the_figures_of_the_command() {
    let scratch = Scratch::new();
    scratch.ok("tourney --game torpedo --bot density --bot parity --rounds 1000 --seed 7 --out o");
    let tournament = Tournament::new()
        .game("torpedo")
        .bot("density")
        .bot("parity");
    let results = tournament.rounds(1000).seed(7).run().unwrap();
    assert_eq!(results.folder(), None);
    assert_is_stored(&results, &scratch, "o");
    assert_is_stored(&Results::open(scratch.path("o")).unwrap(), &scratch, "o");
}

#[test]
fn a_folder_gets_the_files_of_the_command_and_can_be_resumed() {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "tourney --game {TINY} --bot density --bot random --rounds 60 --out command"
    ));
    pair()
        .rounds(25)
        .out(scratch.path("library"))
        .run()
        .unwrap();
    let resumed = Tournament::new().out(scratch.path("library")).resume(true);
    let results = resumed.rounds(60).run().unwrap();
    assert_eq!(results.folder(), Some(&*scratch.path("library")));
    assert_eq!(
        scratch.repeatable_files("library"),
        scratch.repeatable_files("command")
    );
    assert!(scratch.read("library/report.html").contains("density"));
}

#[test]
fn settings_override_a_config() {
    let scratch = Scratch::new();
    let config = format!(
        "games = ['{TINY}']\nbots = ['a=parity', 'b=random']\nhiders = ['edges']\nrounds = 9"
    );
    scratch.write("c.toml", config);
    let tournament = Tournament::new().config(scratch.path("c.toml"));
    let results = tournament.bot("b").rounds(4).solo().unwrap();
    let rows = Vec::from_iter(
        results
            .matchups()
            .iter()
            .map(|m| (m.bot(), m.hider(), m.hunts())),
    );
    assert_eq!(rows, [("b", "edges", 8)]);
}

#[test]
fn ones_own_seeker_plays_every_legal_board() {
    let scan = ruled("scan", |view| view.open_shots().next());
    let tournament = Tournament::new()
        .with(scan)
        .game("classic:size=5x1,fleet=1+1");
    let results = tournament.bot("scan").exact().solo().unwrap();
    // It ends at the later of two ships among five cells.
    assert_eq!(results.matchups()[0].histogram(), [0, 0, 1, 2, 3, 4]);
}

#[test]
fn a_comparison_decides_as_the_command_does() {
    let said = Scratch::new().ok(&format!("compare --game {TINY} --bot density --bot random"));
    let [stronger] = &pair().compare(&Criterion::default()).unwrap()[..] else {
        panic!("there is one game");
    };
    assert_eq!(
        (stronger.game(), stronger.is_stronger()),
        (TINY, Some(true))
    );
    assert!(
        said.contains(&format!("rounds      {} (", stronger.rounds())),
        "{said}"
    );
    assert!(
        said.contains(&format!("{:.1}%", 100.0 * stronger.win_rate())),
        "{said}"
    );

    let reversed = Tournament::new()
        .game(TINY)
        .bot("random")
        .bot("density")
        .rounds(300);
    let weaker = &reversed.compare(&Criterion::default()).unwrap()[0];
    assert_eq!((weaker.rounds(), weaker.is_stronger()), (300, Some(false)));
    assert!(*weaker.win_interval().end() < 0.5);
}

#[test]
fn an_observer_hears_of_every_round_and_of_the_end() {
    let (tournament, seen) = observed(pair().rounds(5000), |event| match event {
        Event::Began { rounds, .. } => Some([rounds, 0, 0]),
        Event::Played { rounds, .. } => Some([0, rounds, 0]),
        Event::Ended(results) => Some([0, 0, results.standings()[0].games() / 2]),
        _ => None,
    });
    tournament.run().unwrap();
    let total = |at: usize| {
        seen.lock()
            .unwrap()
            .iter()
            .map(|counts| counts[at])
            .sum::<u64>()
    };
    assert_eq!([0, 1, 2].map(total), [5000; 3]);
}

#[test]
fn bad_input_is_an_error_that_names_the_setting() {
    let mut risky = Criterion::default();
    risky.alpha = f64::NAN;
    for (error, words) in [
        (pair().rounds(0).run().err(), "rounds: `0`"),
        (pair().seed(u64::MAX).run().err(), "seed: "),
        (pair().threads(0).run().err(), "threads: `0`"),
        (pair().move_time(Duration::ZERO).run().err(), "move_time: "),
        (pair().start_time(Duration::MAX).run().err(), "start_time: "),
        (pair().bot("density").run().err(), "is used twice"),
        (pair().game("chess").run().err(), "unknown game"),
        (pair().hider("edges").run().err(), "for a solo run"),
        (
            pair().exact().rounds(5).solo().err(),
            "leave out `hider` and `rounds`",
        ),
        (pair().resume(true).run().err(), "name it with `out`"),
        (pair().boards("no such file").solo().err(), "cannot read"),
        (pair().compare(&risky).err(), "alpha: "),
        (Results::open("no such folder").err(), "is no run folder"),
    ] {
        let error = error.expect(words);
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!(error.kind(), ErrorKind::BadInput, "{error}");
    }
    let unknown = pair().bot("entropy").run().unwrap_err();
    assert_eq!(unknown.kind(), ErrorKind::Unsupported);
}

#[test]
fn a_broken_bot_is_an_error_unless_it_may_forfeit() {
    let with_broken = |rounds| {
        pair()
            .with(ruled("lost", |_| None))
            .bot("lost")
            .rounds(rounds)
    };
    // One is stopped for failing again and again, and the other is over before that.
    for rounds in [100_000, 1] {
        let error = with_broken(rounds).run().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BotBroke);
        assert!(
            ["`lost`", "no idea"]
                .iter()
                .all(|words| error.to_string().contains(words)),
            "{error}"
        );
    }
    let results = with_broken(10).keep_going(true).run().unwrap();
    let last = results.standings().pop().unwrap();
    assert_eq!(
        (last.bot(), last.forfeits(), last.mean_shots()),
        ("lost", 40, Some(17.0))
    );
    assert_eq!(results.first_failure().unwrap().kind(), ErrorKind::BotBroke);
}
