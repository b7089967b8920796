//! The small programs behind round_trips.py, which compiles this file.
//!
//! `echo` copies lines. `bot` is the least that a Battleship bot can be. `drive N COMMAND...`
//! sends N lines to a command, and waits for the reply to each.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};

/// As long as a real message.
const MESSAGE: &str = "{\"type\":\"move\",\"turn\":42,\"seed\":4503599627370496,\
                       \"last\":{\"shot\":[1,1],\"answer\":\"miss\"}}\n";

fn main() -> io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments[0].as_str() {
        "drive" => drive(arguments[1].parse().expect("a count"), &arguments[2..]),
        mode => answer(mode == "echo"),
    }
}

fn drive(count: u64, command: &[String]) -> io::Result<()> {
    let mut child = Command::new(&command[0])
        .args(&command[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = child.stdin.take().expect("a pipe");
    let mut output = BufReader::new(child.stdout.take().expect("a pipe"));
    let mut line = String::new();
    for _ in 0..count {
        input.write_all(MESSAGE.as_bytes())?;
        line.clear();
        output.read_line(&mut line)?;
        assert_eq!(line, MESSAGE);
    }
    drop(input);
    child.wait().map(drop)
}

fn answer(is_echo: bool) -> io::Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let shot = |cell| format!("{{\"shot\":[{},{}]}}\n", cell % 10, cell / 10);
    let shots: Vec<String> = (0..100).map(shot).collect();
    let (mut line, mut next) = (String::new(), 0);
    while input.read_line(&mut line)? > 0 {
        let reply = if is_echo {
            &line
        } else if line.starts_with("{\"type\":\"hello\"") {
            "{\"name\":\"trivial\"}\n"
        } else {
            next = if line.ends_with("null}\n") {
                0
            } else {
                next + 1
            };
            &shots[next]
        };
        output.write_all(reply.as_bytes())?;
        line.clear();
    }
    Ok(())
}
