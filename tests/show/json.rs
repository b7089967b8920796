//! `--json`: one object on stdout, with the figures of the files and the usual exit code.

use serde_json::{Value, json};

use crate::common::{Scratch, number};

const FIELD: &str = "--game torpedo --bot 007=density --bot 'a,\"b\"=random'";

#[track_caller]
fn printed(scratch: &Scratch, line: &str, code: i32) -> Value {
    let said = scratch.run(&format!("{line} --json"));
    assert_eq!(said.code, code, "{said:#?}");
    let parsed = said.stdout.parse();
    parsed.unwrap_or_else(|error| panic!("{error}: {said:#?}"))
}

#[test]
fn a_run_prints_its_tables_whichever_command_gives_it() {
    let scratch = Scratch::new();
    let line = format!("tourney {FIELD} --rounds 6");
    let played = printed(&scratch, &format!("{line} --out run"), 0);
    let (row, stored) = (
        &played["standings"][0],
        &scratch.csv("run/standings.csv")[0],
    );
    assert_eq!((&row["bot"], &row["rank"]), (&json!("007"), &json!(1)));
    assert_eq!(row["elo_low"], number(stored, "elo_low"));
    assert!(row.as_object().unwrap().keys().eq(stored.keys()));
    assert_eq!(played["pairs"][0]["rival"], "a,\"b\"");
    assert_eq!(played["timing"][0]["peak_memory_mb"], Value::Null);
    assert_eq!(printed(&scratch, "report run", 0), played);

    for index in 0..2 {
        let shard = printed(
            &scratch,
            &format!("{line} --shard {index}/2 --out parts"),
            0,
        );
        assert_eq!(shard["finished"], false);
    }
    let merged = printed(&scratch, "merge parts", 0);
    assert_eq!(merged["standings"], played["standings"]);
    assert_eq!(merged["finished"], true);
    let solo = printed(&scratch, &format!("solo {FIELD} --rounds 6"), 0);
    assert_eq!(solo["solo"], played["solo"]);

    let hunt = &printed(&scratch, "replay run --bot 007", 0)["hunts"][0];
    assert_eq!(hunt["ending"], "solved");
    assert!(hunt["turns"].as_array().unwrap().len() >= 10);
}

#[test]
fn a_verdict_comes_with_its_exit_code_and_an_error_with_no_output() {
    let scratch = Scratch::new();
    let line = "compare --game torpedo --bot random --bot density";
    let verdict = &printed(&scratch, line, 1)["comparisons"][0];
    assert_eq!(verdict["is_stronger"], false);
    assert!(verdict["shots_difference"].as_f64() > Some(5.0));

    let gate = "gate --baseline b.csv --game torpedo --rounds 100 --bot";
    let written = printed(&scratch, &format!("{gate} x=density --update"), 0);
    let checked = printed(&scratch, &format!("{gate} x=random"), 1);
    assert_eq!(checked["passed"], false);
    assert_eq!(checked["rows"][0]["verdict"], "weaker");
    let [then, now] = [&written["rows"][0]["now"], &checked["rows"][0]["baseline"]];
    assert!((then.as_f64().unwrap() - now.as_f64().unwrap()).abs() < 1e-3);

    let checked = printed(&scratch, "check --game torpedo --bot exec:./gone", 4);
    assert_eq!(checked["checks"][0]["steps"][0]["result"], "failed");

    for line in ["tourney --bot nobody", "advise", "replay run --html a.html"] {
        let said = scratch.run(&format!("{line} --json"));
        assert_eq!((said.code, said.stdout.as_str()), (2, ""), "{said:#?}");
    }
}

#[test]
fn counts_lists_and_advice_are_printed() {
    let scratch = Scratch::new();
    let counts = json!({"counts": [{"game": "torpedo", "boards": 27_552_184}]});
    assert_eq!(printed(&scratch, "count --game torpedo", 0), counts);

    let games = printed(&scratch, "bots --game lap", 0)["games"].take();
    let mut strategies = games[0]["strategies"].as_array().unwrap().iter();
    assert!(strategies.any(|bot| bot["name"] == "gambler" && bot["watches_rival"] == true));

    scratch.write("moves", "A-1 miss");
    let advice = printed(&scratch, "advise --game classic:size=3x1,fleet=2 moves", 0);
    assert_eq!(advice["chances"]["a ship"], json!([[0.0, 1.0, 1.0]]));
    assert!(["B-1", "C-1"].contains(&advice["next"].as_str().unwrap()));
}
