//! What a run folder holds, and that its files agree with each other.

use crate::common::{Row, Scratch, number};

const HEADERS: [(&str, &str); 7] = [
    (
        "standings",
        "game,rank,bot,games,wins,forfeits,win_rate,win_low,win_high,elo,elo_low,elo_high,mean_shots",
    ),
    (
        "pairs",
        "game,bot,rival,games,wins,wins_as_starter,win_rate,win_low,win_high",
    ),
    (
        "games",
        "game,round,starter,second,winner,ending,starter_shots,second_shots",
    ),
    (
        "solo",
        "game,bot,hider,hunts,solved,mean_shots,shots_low,shots_high,sd,median,p95,max",
    ),
    ("shots", "game,bot,hider,shots,hunts"),
    ("failures", "game,bot,round,turn,reason"),
    ("timing", "game,bot,hunts,moves,cpu_seconds"),
];

fn count(rows: &[Row], cells: &[(&str, &str)]) -> f64 {
    let fits = |row: &&Row| cells.iter().all(|(column, cell)| row[*column] == *cell);
    rows.iter().filter(fits).count() as f64
}

#[test]
fn the_default_tourney_plays_both_games_into_a_new_folder() {
    let scratch = Scratch::new();
    let stdout = scratch.ok("tourney --rounds 1");
    let folder = stdout
        .split_whitespace()
        .find(|w| w.starts_with("results"))
        .unwrap();
    for (file, header) in HEADERS {
        let text = scratch.read(&format!("{folder}/{file}.csv"));
        assert!(text.starts_with(header) && !text.contains("NaN"), "{file}");
    }
    let standings = scratch.csv(&format!("{folder}/standings.csv"));
    for (game, bots) in [
        ("torpedo", "random hunt-target parity density posterior"),
        ("lap", "random sweep entropy"),
    ] {
        for bot in bots.split(' ') {
            assert_eq!(count(&standings, &[("game", game), ("bot", bot)]), 1.0);
            assert!(stdout.contains(bot));
        }
    }
    assert_eq!(count(&standings, &[("bot", "planner")]), 0.0);
    assert!(!stdout.contains('\u{1b}'));
}

#[test]
fn the_summaries_are_the_sums_of_the_games() {
    let scratch = Scratch::new();
    let bots = "--bot random --bot parity:hider=edges --bot density";
    scratch.ok(&format!(
        "tourney --game torpedo --rounds 80 {bots} --out o"
    ));
    let games = scratch.csv("o/games.csv");
    assert_eq!(games.len(), 80 * 6);
    for line in scratch.csv("o/standings.csv") {
        let wins = count(&games, &[("winner", &line["bot"])]);
        assert_eq!(
            (number(&line, "wins"), number(&line, "games")),
            (wins, 320.0)
        );
        assert!((number(&line, "win_rate") - wins / 320.0).abs() < 1e-6);
    }
    for pair in scratch.csv("o/pairs.csv") {
        let (bot, rival) = (&*pair["bot"], &*pair["rival"]);
        let starting = count(
            &games,
            &[("winner", bot), ("starter", bot), ("second", rival)],
        );
        let second = count(
            &games,
            &[("winner", bot), ("starter", rival), ("second", bot)],
        );
        assert_eq!(number(&pair, "wins_as_starter"), starting);
        assert_eq!(number(&pair, "wins"), starting + second);
    }
    for game in games {
        let lead = number(&game, "starter_shots") - number(&game, "second_shots");
        assert_eq!(lead, f64::from(game["winner"] == game["starter"]));
    }
}

#[test]
fn mean_shots_come_from_whole_hunts_on_uniform_boards() {
    let scratch = Scratch::new();
    let bots = "--bot random:hider=edges --bot density:hider=edges";
    scratch.ok(&format!(
        "tourney --game classic --rounds 50 {bots} --summary-only --out t"
    ));
    scratch.ok("solo --game classic --rounds 50 --bot random --each-hunt --out s");
    let hunts = scratch.csv("s/hunts.csv");
    let mean = hunts.iter().map(|hunt| number(hunt, "shots")).sum::<f64>() / 100.0;
    assert!((number(&scratch.csv("t/standings.csv")[1], "mean_shots") - mean).abs() < 1e-6);
    assert!((number(&scratch.csv("s/solo.csv")[0], "mean_shots") - mean).abs() < 1e-6);
    assert!(!scratch.path("t/games.csv").exists() && !scratch.path("s/pairs.csv").exists());
}

#[test]
fn labels_survive_as_text_and_names_ignore_case() {
    let scratch = Scratch::new();
    let bots = r#"--bot 'a,"b"=Random' --bot '<b>=DENSITY:Blunder=0.5' --bot 'x=y=parity'"#;
    scratch.ok(&format!(
        "tourney --game Torpedo:Touch=NONE --rounds 2 {bots} --out o"
    ));
    let games = scratch.csv("o/games.csv");
    for label in ["a,\"b\"", "<b>", "x=y"] {
        let cells = [("game", "Torpedo:Touch=NONE"), ("starter", label)];
        assert_eq!(count(&games, &cells), 4.0);
        assert_eq!(
            count(&scratch.csv("o/standings.csv"), &[("bot", label)]),
            1.0
        );
    }
}

#[test]
fn without_a_game_the_bots_choose_it() {
    let scratch = Scratch::new();
    scratch.ok("tourney --bot random --bot parity --rounds 1 --out o");
    let standings = scratch.csv("o/standings.csv");
    assert!(standings.iter().all(|line| line["game"] == "torpedo"));
}

#[test]
fn a_file_of_boards_is_hunted_once_each_however_it_was_saved() {
    let scratch = Scratch::new();
    scratch.write(
        "b.txt",
        "\u{feff}# mine\r\nAA./.../...\r\n\r\n.../a../a..  # low\r\n..a/..a/...",
    );
    scratch
        .ok("solo --game classic:size=3x3,fleet=2 --bot parity --boards b.txt --each-hunt --out o");
    let hunts = scratch.csv("o/hunts.csv");
    let boards: Vec<_> = hunts.iter().map(|hunt| hunt["board"].as_str()).collect();
    assert_eq!(boards, ["aa./.../...", ".../a../a..", "..a/..a/..."]);
    assert_eq!(scratch.csv("o/solo.csv")[0]["solved"], "3");
}

#[test]
fn bots_lists_every_strategy_and_marks_the_slow_ones() {
    let listing = Scratch::new().ok("bots");
    for word in [
        "russian",
        "fleet=",
        "hunt-target",
        "edges",
        "winding",
        "blunder=",
    ] {
        assert!(listing.contains(word), "{word}");
    }
    let is_slow = |name| {
        listing
            .lines()
            .any(|l| l.trim().starts_with(name) && l.contains("[slow]"))
    };
    assert!(is_slow("planner") && !is_slow("posterior"));
}

#[test]
fn names_that_data_tools_would_misread_get_one_warning() {
    let scratch = Scratch::new();
    let bots = "--bot NA=random --bot 1.10=parity --bot Torpedó=density --bot v2=hunt-target";
    let said = scratch.run(&format!("tourney --game torpedo {bots} --rounds 2 --out o"));
    let warning = "may misread `1.10`, `NA`, `Torpedó` in the CSV files";
    assert_eq!((said.code, said.stderr.matches(warning).count()), (0, 1));
    let said = scratch.run("tourney --resume --rounds 3 --out o");
    assert!(said.code == 0 && !said.stderr.contains("misread"));
}
