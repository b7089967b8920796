use crate::common::{Scratch, number};

#[test]
fn a_bot_and_its_copy_are_level_and_marked_as_tied() {
    let scratch = Scratch::new();
    let bots = "--bot a=parity --bot b=parity --bot random";
    let table = scratch.ok(&format!(
        "tourney --game torpedo {bots} --rounds 200 --out run"
    ));
    assert!(table.contains("a ~") && !table.contains("b ~"), "{table}");
    assert!(table.contains("cannot be told apart"), "{table}");
    let standings = scratch.csv("run/standings.csv");
    assert_eq!(standings[0]["elo"], standings[1]["elo"]);
    assert!(
        standings
            .iter()
            .map(|row| number(row, "elo"))
            .sum::<f64>()
            .abs()
            < 1e-5
    );
    let pair = &scratch.csv("run/pairs.csv")[0];
    assert_eq!(number(pair, "win_rate"), 0.5);
    assert!(number(pair, "win_low") < 0.5 && number(pair, "win_high") > 0.5);
}

#[test]
fn two_bots_are_as_far_apart_as_their_odds() {
    let scratch = Scratch::new();
    scratch.ok("tourney --game classic --bot density --bot parity --rounds 200 --out run");
    let standings = scratch.csv("run/standings.csv");
    let [first, second] = [0, 1].map(|at| number(&standings[at], "wins"));
    let elo = number(&standings[0], "elo");
    assert!((elo - 200.0 * (first / second).log10()).abs() < 1e-5);
    assert!(0.0 < number(&standings[0], "elo_low") && elo < number(&standings[0], "elo_high"));
}

#[test]
fn a_clean_sweep_and_a_single_round_give_finite_figures() {
    for rounds in [1, 10] {
        let scratch = Scratch::new();
        let line = "tourney --game classic --bot density --bot random --out run --rounds";
        let table = scratch.ok(&format!("{line} {rounds}"));
        assert!(table.contains("won every game"), "{table}");
        assert_eq!(table.contains("density ~"), rounds == 1, "{table}");
        for row in scratch.csv("run/standings.csv") {
            let elo = ["elo_low", "elo", "elo_high"].map(|column| number(&row, column));
            assert!(elo.iter().all(|elo| elo.is_finite()) && elo[0] < elo[1] && elo[1] < elo[2]);
            assert!(number(&row, "win_low") < number(&row, "win_high"));
        }
    }
}

/// The Elo of `bot` in `game` of the folder `run`, with its bounds.
fn rating(scratch: &Scratch, game: &str, bot: &str) -> [f64; 3] {
    let mut rows = scratch.csv("run/standings.csv").into_iter();
    let row = rows.find(|row| row["game"] == game && row["bot"] == bot);
    ["elo", "elo_low", "elo_high"].map(|column| number(row.as_ref().unwrap(), column))
}

#[test]
fn an_anchor_is_0_and_keeps_ratings_comparable_as_the_field_changes() {
    let ratings = ["", "--bot random"].map(|more| {
        let scratch = Scratch::new();
        let table = scratch.ok(&format!(
            "tourney --game classic --bot density --bot parity {more} --anchor Parity --rounds 300 --out run"
        ));
        assert!(table.contains("relative to parity"), "{table}");
        assert_eq!(rating(&scratch, "classic", "parity"), [0.0; 3]);
        rating(&scratch, "classic", "density")
    });
    assert!(ratings[0][1] > 0.0, "{ratings:?}");
    assert!((ratings[0][0] - ratings[1][0]).abs() < 1.0, "{ratings:?}");
}

#[test]
fn an_anchor_is_stored_for_shards_and_reports_and_a_resume_may_move_it() {
    let scratch = Scratch::new();
    let config = "game = ['torpedo']\nbot = ['density', 'parity']\nrounds = 9\nanchor = 'parity'";
    scratch.write("c.toml", config);
    scratch.ok("tourney --config c.toml --shard 0/2 --out run");
    let other = "tourney --config c.toml --anchor density --shard 1/2 --out run";
    scratch.refused(other, "`anchor`");
    scratch.ok("tourney --resume --shard 1/2 --out run");
    for line in [
        "merge run",
        "tourney --resume --rounds 12 --out run",
        "report run",
    ] {
        scratch.ok(line);
        assert_eq!(rating(&scratch, "torpedo", "parity"), [0.0; 3]);
        assert!(scratch.read("run/report.html").contains("--anchor </span>"));
    }
    let [lead, low, high] = rating(&scratch, "torpedo", "density");
    scratch.ok("tourney --resume --anchor density --out run");
    assert_eq!(rating(&scratch, "torpedo", "parity"), [-lead, -high, -low]);
    scratch.ok("solo --config c.toml --out solo");
}

#[test]
fn each_game_takes_the_first_anchor_that_plays_or_is_warned_of() {
    let scratch = Scratch::new();
    scratch.refused("tourney --anchor densty", "did you mean `density`");
    scratch.ok("tourney --rounds 2 --anchor density --anchor random --out run");
    assert_eq!(rating(&scratch, "torpedo", "density"), [0.0; 3]);
    assert_eq!(rating(&scratch, "lap", "random"), [0.0; 3]);
    let said = scratch.run(
        "tourney --game torpedo --bot density --bot parity --bot gone=exec:./gone --anchor gone \
         --rounds 2 --keep-going",
    );
    let is_warned = said.stderr.contains("no anchor plays in torpedo");
    assert!(said.code == 0 && is_warned, "{said:#?}");
}
