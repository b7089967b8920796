//! The bot's side of the protocol, for a built-in bot.

use std::io::{self, BufRead, Read, Write};

use serde::Deserialize;

use super::protocol::{self, Forms, Greeting, Hello, Told, quoted};
use crate::error::{Error, Kind, Result, excerpt};
use crate::game::catalogue::{PreparedHider, PreparedSeeker};
use crate::game::player::{Concealer, Hunter};
use crate::game::{Ending, Game};
use crate::limits;

/// Any message but `hello`.
#[derive(Deserialize)]
pub(crate) struct Message {
    #[serde(rename = "type")]
    kind: String,
    turn: Option<usize>,
    seed: Option<u64>,
    last: Option<Told>,
    rival: Option<Told>,
    own_board: Option<String>,
    starts: Option<bool>,
    ending: Option<String>,
}

/// A [`Server`] of any game.
pub(crate) trait Respond {
    fn greeting(&self) -> &Greeting;
    /// The reply to `message`, if its type has one.
    fn respond(&mut self, message: &Message) -> Result<Option<String>>;
}

/// Answers each line of `input` until it ends. Each `hello` makes a new bot through `enter`.
pub(crate) fn serve(
    mut input: impl BufRead,
    mut output: impl Write,
    enter: impl Fn(&Hello) -> Result<Box<dyn Respond>>,
) -> io::Result<()> {
    let (mut line, mut bot) = (Vec::new(), None);
    loop {
        line.clear();
        let mut bounded = input.by_ref().take(limits::LINE_BYTES as u64 + 1);
        if bounded.read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        let reply = if line.len() > limits::LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            let most = limits::LINE_BYTES;
            Err(Error::new(format!("the line is over {most} bytes long")))
        } else {
            respond(&line, &mut bot, &enter)
        };
        let reply = reply.unwrap_or_else(|error| {
            Some(match error.kind() {
                Kind::Unsupported if bot.is_none() => {
                    format!(r#"{{"unsupported":{}}}"#, quoted(error))
                }
                _ => format!(r#"{{"error":{}}}"#, quoted(error)),
            })
        });
        if let Some(reply) = reply {
            output.write_all((reply + "\n").as_bytes())?;
            output.flush()?;
        }
    }
}

fn respond(
    line: &[u8],
    bot: &mut Option<Box<dyn Respond>>,
    enter: impl Fn(&Hello) -> Result<Box<dyn Respond>>,
) -> Result<Option<String>> {
    if line.trim_ascii().is_empty() {
        return Ok(None);
    }
    let unreadable = |why: String| Error::new(format!("the line is no message: {why}"));
    let message: Message = protocol::object(line).map_err(unreadable)?;
    if message.kind != "hello" {
        let bot = bot.as_mut().ok_or_else(|| Error::new("send `hello` first"));
        return bot?.respond(&message);
    }
    *bot = None;
    let hello: Hello = protocol::object(line).map_err(unreadable)?;
    if hello.protocol != protocol::VERSION {
        let version = protocol::VERSION;
        return Err(Error::unsupported(format!("only protocol {version}")));
    }
    let greeting = serde_json::to_string(bot.insert(enter(&hello)?).greeting());
    Ok(greeting.ok())
}

/// A built-in bot that plays through messages.
pub(crate) struct Server<G: Game> {
    forms: Forms<G>,
    greeting: Greeting,
    hunter: Hunter<G>,
    concealer: Concealer<G>,
    /// The turn last asked for, or 0 outside a hunt.
    turn: usize,
}

impl<G: Game> Server<G> {
    pub fn new(
        name: &str,
        forms: Forms<G>,
        seeker: &PreparedSeeker<G>,
        hider: &PreparedHider<G>,
    ) -> Self {
        Self {
            greeting: Greeting {
                name: name.to_owned(),
                version: Some(env!("CARGO_PKG_VERSION").to_owned()),
                hides: true,
                watches_rival: seeker.profile.watches_rival,
                wants_end: true,
            },
            hunter: Hunter::new(&forms.game, &seeker.prototype),
            concealer: Concealer::new(&hider.prototype),
            turn: 0,
            forms,
        }
    }

    fn play(&mut self, message: &Message) -> Result<String> {
        let turn = needed(message.turn, "turn")?;
        // A fault leaves the view in doubt, so only a new hunt can follow it.
        let expected = std::mem::take(&mut self.turn) + 1;
        if turn == 1 {
            self.hunter.begin(needed(message.seed, "seed")?)?;
            if let Some(board) = message.own_board.as_ref()
                && self.greeting.watches_rival
            {
                let board = self.forms.game.parse_board(board)?;
                let starts = needed(message.starts, "starts")?;
                self.hunter.view.meet_rival(board, starts);
            }
        } else if turn != expected {
            return Err(Error::new(format!(
                "turn {turn} is out of order; turn {expected} is next"
            )));
        }
        if message.last.is_some() != (turn > 1) {
            let rule = "\"last\" must be null at turn 1, and the previous shot after that";
            return Err(Error::new(rule));
        }
        self.take_news(message)?;
        let choice = self.hunter.choose()?;
        self.turn = turn;
        Ok(self.forms.move_reply(&choice))
    }

    fn take_news(&mut self, message: &Message) -> Result<()> {
        let view = &mut self.hunter.view;
        if let Some(told) = &message.last {
            let turn = self.forms.read_turn(told)?;
            view.record(turn.shot, turn.answer)?;
        }
        if let Some(told) = &message.rival {
            let turn = self.forms.read_turn(told)?;
            view.record_rival(turn.shot, turn.answer)?;
        }
        Ok(())
    }

    fn end(&mut self, message: &Message) -> Result<()> {
        if std::mem::take(&mut self.turn) == 0 {
            return Ok(());
        }
        self.take_news(message)?;
        let ending = needed(message.ending.as_deref(), "ending")?;
        self.hunter.end(Ending::from_word(ending)?)
    }
}

impl<G: Game> Respond for Server<G> {
    fn greeting(&self) -> &Greeting {
        &self.greeting
    }

    fn respond(&mut self, message: &Message) -> Result<Option<String>> {
        match message.kind.as_str() {
            "move" => self.play(message).map(Some),
            "hide" => {
                let seed = needed(message.seed, "seed")?;
                let board = self.concealer.hide(&self.forms.game, seed)?;
                Ok(Some(format!(r#"{{"board":{}}}"#, quoted(board))))
            }
            "end" => {
                // Nobody waits for a reply, and the next hunt starts afresh whatever happens here.
                let _ = self.end(message);
                Ok(None)
            }
            other => Err(Error::new(format!(
                "`{}` is no type of message; they are hello, move, hide and end",
                excerpt(other)
            ))),
        }
    }
}

fn needed<T>(field: Option<T>, name: &str) -> Result<T> {
    field.ok_or_else(|| Error::new(format!("the message has no \"{name}\"")))
}
