//! An outside bot that misbehaves to order: `puppet MODE`. The tests compile it on its own.
//!
//! It plays Battleship on 3x3 cells, row by row, and hides a ship of two in the top left corner.

use std::io::{self, BufRead, Write};
use std::process::{Command, exit};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

const MS: Duration = Duration::from_millis(1);

fn main() {
    let mode = env::args().nth(1).unwrap();
    let mode = mode.as_str();
    note("pids", &std::process::id().to_string());
    match mode {
        "quit" => exit(0),
        "mute" => hang(),
        "deaf" => deaf(),
        "wrapper" => {
            // The child holds our stdout open, and outlives us.
            let mut child = Command::new(env::current_exe().unwrap());
            std::mem::forget(child.arg("mute").spawn());
        }
        _ => {}
    }
    let mut recall = Recall::default();
    for line in io::stdin().lock().lines().map(Result::unwrap) {
        if mode == "recalls" && !line.contains("hello") {
            recall.hear(&line);
            continue;
        }
        if mode.starts_with("spy") {
            note("heard", &line);
        }
        if line.contains(r#""type":"hello""#) {
            hello(mode, &line);
        } else if line.contains(r#""type":"hide""#) {
            let ship = if mode == "cheat" { "a.a" } else { "aa." };
            reply(mode, &format!(r#"{{"board":"{ship}/.../..."}}"#));
        } else if line.contains(r#""type":"end""#) {
            end(mode);
        } else if line.contains(r#""type":"move""#) {
            shoot(mode, number(&line, "turn"), number(&line, "seed"));
        }
    }
    note("farewells", mode);
}

/// A cheat for 6x6 cells. It shoots row by row, but first at the ships of a board that it has
/// solved, as long as that fits the answers.
#[derive(Default)]
struct Recall {
    solved: Vec<Vec<usize>>,
    /// Each cell, and whether it was a hit.
    shots: Vec<(usize, bool)>,
}

impl Recall {
    fn hear(&mut self, line: &str) {
        match line
            .split(r#""last":"#)
            .nth(1)
            .unwrap()
            .split('}')
            .next()
            .unwrap()
        {
            last if last.starts_with("null") => self.shots.clear(),
            last => self.shots.last_mut().unwrap().1 = !last.contains("miss"),
        }
        if line.contains("solved") {
            let hits = self.shots.iter().filter(|shot| shot.1);
            self.solved.push(hits.map(|shot| shot.0).collect());
        } else if line.contains(r#""type":"move""#) {
            let fits = |ships: &&Vec<usize>| {
                self.shots
                    .iter()
                    .all(|(cell, hit)| ships.contains(cell) == *hit)
            };
            let recalled = self.solved.iter().rev().take(8).find(fits);
            let mut cells = recalled.into_iter().flatten().copied().chain(0..36);
            let cell = cells
                .find(|&cell| self.shots.iter().all(|shot| shot.0 != cell))
                .unwrap();
            self.shots.push((cell, false));
            println!(r#"{{"shot":[{},{}]}}"#, cell % 6, cell / 6);
        }
    }
}

fn hello(mode: &str, line: &str) {
    let greeting = match mode {
        "picky" if !line.contains("battleship") => r#"{"unsupported":"only ships"}"#,
        "declines" => r#"{"unsupported":"not this one"}"#,
        "cheat" => r#"{"name":"p","hides":true}"#,
        "recalls" => r#"{"name":"p","watches_rival":true,"wants_end":true}"#,
        "hider" | "spy-hider" => r#"{"name":"p","hides":true,"seeks":false}"#,
        "slow-end" | "slow-after-end" | "spy-end" => r#"{"name":"p","wants_end":true}"#,
        "spy-costly" | "dear" | "dear-crowd" => r#"{"name":"p","costly":true,"concurrency":8}"#,
        "latin1" => {
            return io::stdout()
                .write_all(b"{\"name\":\"Torped\xf3\"}\n")
                .unwrap();
        }
        "spy-all" | "spy-frail" => {
            r#"{"name":"p","version":"v7","hides":true,"watches_rival":true,"wants_end":true}"#
        }
        _ => r#"{"name":"p","unknown":[1]}"#,
    };
    match mode {
        "spy-env" => note("heard", &env::var("MOOD").unwrap()),
        "ponder" => drop(thread::spawn(|| think(Duration::MAX))),
        "late" => thread::sleep(Duration::from_millis(400)),
        _ => {}
    }
    reply(mode, greeting);
}

static HAS_ENDED: AtomicBool = AtomicBool::new(false);

fn end(mode: &str) {
    HAS_ENDED.store(true, Ordering::Relaxed);
    if mode == "slow-end" {
        thread::sleep(Duration::from_millis(300));
    }
}

fn shoot(mode: &str, turn: u64, seed: u64) {
    let mut cell = turn - 1;
    match mode {
        "die" | "wrapper" if turn == 2 => {
            eprintln!("out of ideas");
            exit(3);
        }
        "rare" if turn == 2 && seed.is_multiple_of(1000) => {
            eprintln!("unlucky seed {seed}");
            exit(1);
        }
        "spy-frail" if seed.is_multiple_of(4) => exit(1),
        "resigns" if turn == 2 => return reply(mode, r#"{"resign":"too hard"}"#),
        "pauses" => return reply(mode, r#"{"pause":"for my own gain"}"#),
        "spy-costly" | "dear" => {
            let outage = env::var("OUTAGE").unwrap_or_default();
            if outage == "pause" && seed.is_multiple_of(3) {
                return reply(mode, r#"{"pause":"the key is wrong"}"#);
            } else if outage == "silence" {
                hang();
            }
            let said = r#""note":"<b>I\nthink\u001b[2J","usage":{"calls":1,"euros":0.1,"more":{}}"#;
            return reply(
                mode,
                &format!(r#"{{"shot":[{},{}],{said}}}"#, cell % 3, cell / 3),
            );
        }
        // It moves only once seven others wait with it.
        "dear-crowd" if turn == 1 => {
            note("waiting", "");
            while fs::read("waiting").unwrap().len() < 8 {
                thread::sleep(5 * MS);
            }
        }
        "sleep" => hang(),
        // Only once the run is under way.
        "brood" if fs::exists("o/run.toml").unwrap() => {
            let mut child = Command::new(env::current_exe().unwrap());
            child.arg("mute").status().unwrap();
        }
        "spin" => think(Duration::MAX),
        "think" => think(Duration::from_millis(5)),
        "spin-later" if turn == 2 => think(Duration::MAX),
        "sleep-later" if turn == 2 => hang(),
        "slow-after-end" if HAS_ENDED.load(Ordering::Relaxed) => hang(),
        "relay" => (0..600).for_each(|_| thread::spawn(|| think(5 * MS)).join().unwrap()),
        "crowd" => thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(|| think(50 * MS))))),
        "ponder" => thread::sleep(5 * MS),
        "runaway" => loop {
            leak(10);
        },
        "leak" => {
            leak(1);
            thread::sleep(2 * MS);
        }
        "idler" => {
            let mut child = Command::new("sh");
            std::mem::forget(child.args(["-c", "kill -s STOP $$"]).spawn());
            hang();
        }
        "debug" => println!("thinking hard"),
        "endless" => loop {
            print!("{}", "x".repeat(1 << 16));
        },
        "blank" => loop {
            println!();
        },
        "unflushed" => return,
        "error" => return reply(mode, r#"{"error":"no\nway"}"#),
        "noisy" => eprintln!("{}", "n".repeat(1 << 20)),
        "repeat" => cell = 0,
        "wild" => cell = 9,
        "fickle" => cell = (cell + fs::read_to_string("pids").unwrap().lines().count() as u64) % 9,
        _ => {}
    }
    reply(mode, &format!(r#"{{"shot":[{},{}]}}"#, cell % 3, cell / 3));
}

fn reply(mode: &str, line: &str) {
    let end = if mode == "crlf" { "\r\n" } else { "\n" };
    print!("{line}{end}");
}

/// Replies without ever reading.
fn deaf() {
    println!(r#"{{"name":"p"}}"#);
    hang();
}

fn hang() {
    // Not forever, so that a test that fails leaves nothing behind for long.
    thread::sleep(Duration::from_secs(120));
    exit(9);
}

/// Uses `time` of CPU, however long that takes on a busy machine.
fn think(time: Duration) {
    let clock = Instant::now();
    let cpu = || {
        let stat = fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
        let nanos = stat.split(' ').next().unwrap().parse();
        nanos.map_or(clock.elapsed(), Duration::from_nanos)
    };
    let start = cpu();
    while cpu() - start < time {}
}

fn leak(megabytes: usize) {
    std::hint::black_box(vec![1_u8; megabytes << 20].leak());
}

fn number(line: &str, key: &str) -> u64 {
    let value = line.split(&format!(r#""{key}":"#)).nth(1).unwrap();
    value.split([',', '}']).next().unwrap().parse().unwrap()
}

/// Adds a line to a file in the working folder.
fn note(file: &str, line: &str) {
    // In a sandbox it cannot.
    if let Ok(mut file) = fs::File::options().create(true).append(true).open(file) {
        file.write_all(format!("{line}\n").as_bytes()).unwrap();
    }
}
