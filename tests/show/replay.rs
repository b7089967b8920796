use std::fs;

use super::{SMALL_LAP, assert_has, served};
use crate::common::{Row, Scratch};

/// Each seat's moves in the table of a replay.
fn moves_in(replay: &str) -> [Vec<String>; 2] {
    let rows = replay.split("\n\n").nth(1).unwrap().lines().skip(1);
    let cells = rows.map(|row| {
        row.split("  ")
            .map(str::trim)
            .filter(|cell| !cell.is_empty())
    });
    let rows: Vec<Vec<&str>> = cells.map(Iterator::collect).collect();
    [1, 2].map(|seat| {
        rows.iter()
            .filter_map(|row| Some(row.get(seat)?.to_string()))
            .collect()
    })
}

/// Replays the game in a row of games.csv, and checks that it ends as the row says.
#[track_caller]
fn check_game(scratch: &Scratch, folder: &str, row: &Row) -> String {
    let [game, round, starter, second] =
        ["game", "round", "starter", "second"].map(|key| shlex::try_quote(&row[key]).unwrap());
    let said = scratch.run(&format!(
        "replay {folder} --game {game} --round {round} --bot {starter} --bot {second}"
    ));
    assert_eq!((said.code, said.stderr.as_str()), (0, ""), "{row:?}");
    assert_has(&said.stdout, &format!("\n{} wins: ", row["winner"]));
    if !said.stdout.contains("made no legal board") {
        let is_shot = |text: &&String| text.contains('-');
        let shots =
            moves_in(&said.stdout).map(|moves| moves.iter().filter(is_shot).count().to_string());
        assert_eq!(
            shots,
            ["starter_shots", "second_shots"].map(|key| row[key].clone())
        );
    }
    said.stdout
}

#[test]
fn every_game_is_shown_as_games_csv_has_it() {
    let scratch = Scratch::new();
    scratch.ok("tourney --game torpedo --game russian --bot 'a,\"b\"=parity:hider=edges' --bot density:blunder=0.2 --rounds 3 --out ships");
    scratch.ok(&format!("tourney --game {SMALL_LAP} --bot sweep --bot entropy:hider=blocks --bot gambler --rounds 2 --out lap"));
    for folder in ["ships", "lap"] {
        for row in scratch.csv(&format!("{folder}/games.csv")) {
            check_game(&scratch, folder, &row);
        }
    }
}

#[test]
fn under_hit_again_the_moves_are_listed_in_the_order_of_play() {
    let scratch = Scratch::new();
    let bots = "--bot density --bot parity";
    scratch.ok(&format!(
        "tourney --game torpedo:hit=again {bots} --rounds 4 --out o"
    ));
    for row in scratch
        .csv("o/games.csv")
        .iter()
        .filter(|row| row["starter"] == "density")
    {
        let line = format!("replay o {bots} --round {}", row["round"]);
        let said = scratch.run(&line);
        assert_eq!((said.code, said.stderr.as_str()), (0, ""));
        let mut table = said.stdout.split("\n\n").nth(1).unwrap().lines();
        let header = table.next().unwrap();
        let [first, second] = ["density", "parity"].map(|bot| header.find(bot).unwrap());
        let mut moves = Vec::new();
        for line in table.map(|line| format!("{line:80}")) {
            let cells = [&line[first..second], &line[second..]].map(|cell| cell.trim().to_owned());
            moves.extend((0..).zip(cells).filter(|(_, cell)| !cell.is_empty()));
        }
        let (mut mover, mut shots) = (0, [0, 0]);
        for (side, text) in &moves {
            assert_eq!(*side, mover, "{}", said.stdout);
            shots[mover] += 1;
            mover ^= usize::from(text.ends_with("miss"));
        }
        assert_eq!(
            shots.map(|n| n.to_string()),
            [&*row["starter_shots"], &*row["second_shots"]]
        );

        scratch.ok(&format!("{line} --html game.html"));
        let page = scratch.read("game.html");
        let buttons = page.split("<button type=\"button\" data-side=\"").skip(1);
        let listed = buttons.map(|button| {
            let text = button.split(['<', '>']).nth(1).unwrap();
            (button[..1].parse().unwrap(), text.to_owned())
        });
        assert_eq!(Vec::from_iter(listed), moves);
    }
}

#[test]
fn every_hunt_is_shown_as_hunts_csv_has_it() {
    let scratch = Scratch::new();
    scratch.write("boards.txt", scratch.ok("boards -n 2 --seed 5"));
    scratch.ok("solo --game torpedo --bot random --hider uniform --hider edges --rounds 2 --each-hunt --out drawn");
    scratch.ok("solo --game torpedo --bot random --boards boards.txt --each-hunt --out given");
    for folder in ["drawn", "given"] {
        for row in scratch.csv(&format!("{folder}/hunts.csv")) {
            let [round, hider, seat] = ["round", "hider", "seat"].map(|key| &row[key]);
            let said = scratch.run(&format!(
                "replay {folder} --round {round} --bot RANDOM --hider {hider} --seat {seat}"
            ));
            assert_eq!(moves_in(&said.stdout)[0].join("; "), row["moves"]);
            assert_eq!(said.stderr, "");
        }
    }
}

#[test]
fn outside_bots_are_shown_from_the_record_and_never_started() {
    let scratch = Scratch::new();
    let (hunter, watcher) = (served("far", "entropy"), served("spy", "gambler"));
    scratch.ok(&format!(
        "tourney --game {SMALL_LAP} --bot sweep {hunter} {watcher} --rounds 2 --seed 1 --out plan"
    ));
    scratch.ok(&format!("{} --out far", scratch.on_shared_boards("plan")));
    scratch.ok(&format!("tourney --game {SMALL_LAP} --bot sweep --bot far=entropy --bot spy=gambler --rounds 2 --out near"));
    let trap = |text: String| text.replace(" serve ", " solo --out started --bot ");
    scratch.write("far/run.toml", trap(scratch.read("far/run.toml")));
    scratch.edit_tallies("far", trap);
    for row in scratch.csv("far/games.csv") {
        assert_eq!(
            check_game(&scratch, "far", &row),
            check_game(&scratch, "near", &row)
        );
    }
    let record = scratch.read("far/recorded.csv");
    scratch.write("far/recorded.csv", record.replace("\"AB-1,2 ", "\"BC-1,2 "));
    scratch.refused("replay far --bot sweep --bot spy", "recorded.csv, round 0");
    fs::remove_file(scratch.path("far/recorded.csv")).unwrap();
    for bots in [
        "--bot far",
        "--bot sweep --bot far",
        "--bot spy --bot sweep",
    ] {
        scratch.refused(
            &format!("replay far {bots}"),
            "recorded.csv lacks these moves",
        );
    }
    assert!(!scratch.path("started").exists());
}

#[cfg(unix)]
#[test]
fn forfeits_and_failed_boards_of_outside_bots_are_shown_with_their_reason() {
    let scratch = Scratch::new();
    scratch.write(
        "stuck.sh",
        r#"read l; echo '{"name":"x"}'; while read l; do echo '{"shot":[0,0]}'; done"#,
    );
    scratch.write("blank.sh", r#"read l; echo '{"name":"y","hides":true}'; while read l; do echo '{"error":"no idea"}'; done"#);
    let said = scratch.run("tourney --game torpedo --bot random --bot 'stuck=exec:sh stuck.sh' --bot 'blank=exec:sh blank.sh' --rounds 1 --out run");
    let command = said
        .stderr
        .lines()
        .filter_map(|line| line.strip_prefix("To see its moves: fogbench "));
    let shown: String = command.map(|command| scratch.ok(command)).collect();
    assert_has(&shown, "stuck forfeited after 1 shot: A-1 was already shot");
    for row in scratch.csv("run/games.csv") {
        let has_blank = row["starter"] == "blank" || row["second"] == "blank";
        assert_has(
            &check_game(&scratch, "run", &row),
            if has_blank { "no idea" } else { "already shot" },
        );
    }
}

#[test]
fn a_row_is_found_wherever_it_lies_in_a_long_file() {
    let scratch = Scratch::new();
    scratch.ok("tourney --game torpedo --game classic:size=3x3,fleet=2 --bot a=random --bot b=random --rounds 1001 --out run");
    // Each replay must now warn, which it can do only if it finds its own row.
    let text = scratch.read("run/games.csv");
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let rows = scratch.csv("run/games.csv");
    for (at, line) in lines.iter_mut().skip(1).enumerate() {
        *line = line.replace(",solved,", &format!(",row{at},"));
    }
    scratch.write("run/games.csv", lines.join("\r\n") + "\r\n");
    for at in [0, 1, 2, 777, 2001, 2002, 2003, 3210, 4003] {
        let [game, round, starter, second] =
            ["game", "round", "starter", "second"].map(|key| &rows[at][key]);
        let said = scratch.run(&format!(
            "replay run --game {game} --round {round} --bot {starter} --bot {second}"
        ));
        assert_has(&said.stderr, &format!("(row{at})"));
    }
}

#[test]
fn a_mangled_log_gives_a_replay_or_an_error() {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "tourney --game torpedo --bot random {} --rounds 2 --out run",
        served("far", "parity")
    ));
    let mut stream = fogbench::Stream::new(3);
    for file in ["run/games.csv", "run/recorded.csv"] {
        let sound = scratch.read(file).into_bytes();
        for _ in 0..15 {
            let mut bytes = sound[..sound.len() - stream.below(9)].to_vec();
            for _ in 0..bytes.len() / 100 {
                let at = stream.below(bytes.len());
                bytes[at] = *stream.pick(b"\",;\n\r\0\xff19A").unwrap();
            }
            scratch.write(file, bytes);
            let said = scratch.run("replay run --round 1 --bot far --bot random");
            assert!([0, 2].contains(&said.code), "{said:#?}");
        }
        scratch.write(file, sound);
    }
}

#[test]
fn a_game_that_the_run_does_not_have_is_refused_with_the_cure() {
    let scratch = Scratch::new();
    scratch.ok("tourney --game torpedo --bot random --bot parity --rounds 2 --out t");
    scratch.ok("solo --game torpedo --bot random --bot parity --rounds 2 --out s");
    scratch.ok("solo --game classic:size=3x3,fleet=2 --bot density --exact --out e");
    for (line, cure) in [
        ("t --bot random --round 2", "2 rounds, counted from 0"),
        ("t --bot parity --bot randon", "did you mean `random`"),
        ("t --bot random --game lap", "the choices are: torpedo"),
        ("t --bot random --hider edges", "the choices are: uniform"),
        ("t --bot random --bot random", "two different ones"),
        (
            "t --bot random --bot parity --seat 1",
            "the first --bot starts",
        ),
        ("t --bot random --html no/folder/x.html", "cannot write"),
        ("t --bot random --html t/games.csv", ".html"),
        ("s --bot random --bot parity", "name one --bot"),
        ("e --bot density", "--exact keeps no single hunts"),
    ] {
        scratch.refused(&format!("replay {line}"), cure);
    }
}
