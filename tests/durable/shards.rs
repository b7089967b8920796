//! `--shard` and `merge`.

use std::fs;
use std::process::Stdio;

use super::{FIELD, assert_same, copy_over, cut_in_half, edit, snapshot};
use crate::common::Scratch;

fn shard(rounds: u64, index: u64, count: u64, out: &str) -> String {
    format!("tourney {FIELD} --rounds {rounds} --shard {index}/{count} --out {out}")
}

#[test]
fn any_number_of_shards_merges_to_the_bytes_of_one_run() {
    let scratch = Scratch::new();
    for (rounds, count) in [(50, 1), (50, 3), (50, 16), (2, 5)] {
        let (whole, out) = (format!("whole-{rounds}"), format!("in-{count}"));
        scratch.ok(&format!(
            "tourney {FIELD} --rounds {rounds} --resume --out {whole}"
        ));
        for index in (0..count).rev() {
            scratch.ok(&shard(rounds, index, count, &out));
        }
        scratch.ok(&format!("merge {out}"));
        assert_same(&scratch, &whole, &out);
    }
    // A merged run is a run like any other.
    scratch.ok("tourney --resume --rounds 50 --out in-5");
    scratch.refused("merge in-5", "merged already, and was extended");
    assert_same(&scratch, "whole-50", "in-5");
}

#[test]
fn shards_may_run_twice_and_at_once() {
    let scratch = Scratch::new();
    scratch.ok(&format!("tourney {FIELD} --rounds 600 --out whole"));
    let start = |index| {
        let mut command = scratch.command(&shard(600, index, 3, "run"));
        command
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    for child in [0, 0, 1, 1, 2, 2, 0].map(start) {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    // The sums hold CPU times, so a shard that was played again would show.
    let before = snapshot(&scratch.path("run"));
    scratch.ok(&shard(600, 1, 3, "run"));
    scratch.ok("tourney --resume --shard 2/3 --out run");
    assert!(before == snapshot(&scratch.path("run")));
    for _ in 0..2 {
        scratch.ok("merge run");
        assert_same(&scratch, "whole", "run");
    }
}

#[test]
fn builds_from_different_commits_share_a_run() {
    let scratch = Scratch::new();
    let line = format!("tourney {FIELD} --rounds 4 --out run");
    scratch.ok(&format!("{line} --shard 0/2"));
    for file in ["run/run.toml", "run/shards/0-of-2/run.toml"] {
        let plan = scratch.read(file);
        let own = option_env!("FOGBENCH_COMMIT").map(|commit| format!("commit = \"{commit}\"\n"));
        assert_eq!(plan.contains("commit = "), own.is_some());
        let rest = plan.replace(&own.unwrap_or_default(), "");
        scratch.write(file, format!("commit = \"0abc\"\n{rest}"));
    }
    scratch.ok(&format!("{line} --shard 1/2"));
    scratch.ok("merge run");
    scratch.ok("tourney --resume --rounds 5 --out run");
    assert!(scratch.read("run/run.toml").contains("commit = \"0abc\""));
}

#[test]
fn shards_copied_together_merge_with_or_without_their_run_toml() {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "tourney {FIELD} --rounds 9 --summary-only --out whole"
    ));
    for index in 0..2 {
        let machine = format!("machine-{index}");
        scratch.ok(&(shard(9, index, 2, &machine) + " --summary-only"));
        let machine = scratch.path(&machine);
        copy_over(&machine, &scratch.path("folders"));
        copy_over(&machine.join("shards"), &scratch.path("bare/shards"));
    }
    for out in ["folders", "bare"] {
        scratch.ok(&format!("merge {out}"));
        assert_same(&scratch, "whole", out);
    }
}

#[test]
fn without_a_run_toml_the_odd_shard_out_is_the_foreign_one() {
    let scratch = Scratch::new();
    for (index, rounds) in [(0, 4), (1, 3), (2, 3)] {
        scratch.ok(&shard(rounds, index, 3, &index.to_string()));
        copy_over(
            &scratch.path(&format!("{index}/shards")),
            &scratch.path("bare/shards"),
        );
    }
    let said = scratch.run("merge bare");
    assert_eq!(
        (said.code, said.stderr.matches("is foreign").count()),
        (2, 1)
    );
    assert!(said.stderr.contains("shard 0/3 is foreign"), "{said:#?}");
}

#[test]
fn merge_names_every_missing_damaged_or_foreign_shard_and_writes_nothing() {
    let scratch = Scratch::new();
    scratch.ok(&format!("tourney {FIELD} --rounds 40 --out whole"));
    for index in [0, 3, 4, 5, 6, 7] {
        scratch.ok(&shard(40, index, 11, "run"));
    }
    cut_in_half(&scratch, "run/shards/3-of-11/games.csv");
    edit(
        &scratch,
        "run/shards/4-of-11/games.csv",
        "torpedo,",
        "torpeda,",
    );
    edit(
        &scratch,
        "run/shards/5-of-11/sums",
        "\"cells\":[",
        "\"cells\":[1",
    );
    fs::remove_file(scratch.path("run/shards/6-of-11/sums")).unwrap();
    copy_over(
        &scratch.path("run/shards/0-of-11"),
        &scratch.path("run/shards/8-of-11"),
    );
    scratch.ok(&shard(41, 9, 11, "longer"));
    scratch.ok(&shard(40, 0, 2, "halves"));
    for other in ["longer/shards", "halves/shards"] {
        copy_over(&scratch.path(other), &scratch.path("run/shards"));
    }
    let before = snapshot(&scratch.path("run"));
    let said = scratch.run("merge run");
    assert_eq!(said.code, 2);
    for words in [
        "missing shards, of 11: 1-2,10\n",
        "games.csv is cut short",
        "shard 3/11 is damaged",
        "shard 4/11 is damaged",
        "shard 5/11 is damaged",
        "shard 6/11 is unfinished",
        "it belongs to shard 0/11",
        "shard 9/11 is foreign: in game `classic:size=4x4,fleet=3+2`, `rounds` is 41",
        "shard 0/2 is foreign",
    ] {
        assert!(said.stderr.contains(words), "{words}\n{}", said.stderr);
    }
    assert!(!said.stderr.contains("shard 7/11"));
    assert!(before == snapshot(&scratch.path("run")));

    for foreign in ["9-of-11", "0-of-2"] {
        fs::remove_dir_all(scratch.path("run/shards").join(foreign)).unwrap();
    }
    for index in 0..11 {
        scratch.ok(&format!("tourney --resume --shard {index}/11 --out run"));
    }
    // Damage that only shows while the rows are being copied.
    edit(
        &scratch,
        "run/shards/10-of-11/games.csv",
        "torpedo,",
        "torpeda,",
    );
    let before = snapshot(&scratch.path("run"));
    scratch.refused("merge run", "shard 10/11 is damaged");
    assert!(before == snapshot(&scratch.path("run")));
    scratch.ok(&shard(40, 10, 11, "run"));
    scratch.ok("merge run");
    assert_same(&scratch, "whole", "run");
}

#[test]
fn a_shard_of_another_run_cannot_join() {
    let scratch = Scratch::new();
    scratch.ok(&shard(4, 0, 2, "run"));
    scratch.refused(&shard(5, 1, 2, "run"), "`rounds` is 5, but the run has 4");
    scratch.refused(&shard(4, 1, 3, "run"), "has 2 shards, not 3");
    scratch.refused(&shard(4, 2, 2, "run"), "the last of 2 is 1");
    scratch.refused("tourney --resume --out run", "is in shards");
    scratch.refused("tourney --shard 0/2", "--out");
    edit(
        &scratch,
        "run/run.toml",
        "version = \"",
        "version = \"0.0.0-",
    );
    scratch.refused(&shard(4, 1, 2, "run"), "`version` is");
    scratch.refused(&shard(4, 0, 2, "."), "is not empty");
    scratch.refused("merge nowhere", "no run folder");
    scratch.ok(&format!("tourney {FIELD} --rounds 1 --out plain"));
    scratch.refused("merge plain", "holds no shards");
}
