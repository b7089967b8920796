//! The bot's side of the protocol, for a built-in bot.

use std::io::{self, BufRead, Read, Write};

use fogbench_games::{
    Ending, Error, ErrorKind, Game, PreparedHider, PreparedSeeker, Result, Side, View, bail,
    excerpt,
};
use serde::Deserialize;

use super::protocol::{self, Codec, Greeting, Hello, WireTurn, quoted};
use crate::limits;

/// Any message but `hello`.
#[derive(Deserialize)]
pub(crate) struct Message {
    #[serde(rename = "type")]
    kind: String,
    turn: Option<usize>,
    seed: Option<u64>,
    last: Option<WireTurn>,
    rival_before: Option<Vec<WireTurn>>,
    rival: Option<WireTurn>,
    own_board: Option<String>,
    starts: Option<bool>,
    ending: Option<String>,
    won: Option<bool>,
}

/// A [`Server`] of any game.
pub(crate) trait AnyServer {
    fn greeting(&self) -> &Greeting;
    /// The reply to `message`, if its type has one.
    fn respond(&mut self, message: &Message) -> Result<Option<String>>;
}

/// Answers each line of `input` until it ends. Each `hello` makes a new bot through `enter`.
pub(crate) fn serve(
    mut input: impl BufRead,
    mut output: impl Write,
    enter: impl Fn(&Hello) -> Result<Box<dyn AnyServer>>,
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
            let declines = error.kind() == ErrorKind::Unsupported && bot.is_none();
            let key = if declines { "unsupported" } else { "error" };
            Some(format!(r#"{{"{key}":{}}}"#, quoted(error)))
        });
        if let Some(reply) = reply {
            output.write_all((reply + "\n").as_bytes())?;
            output.flush()?;
        }
    }
}

fn respond(
    line: &[u8],
    bot: &mut Option<Box<dyn AnyServer>>,
    enter: impl Fn(&Hello) -> Result<Box<dyn AnyServer>>,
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
    codec: Codec<G>,
    greeting: Greeting,
    side: Side<G>,
    view: View<G>,
    /// The turn last asked for, or 0 outside a hunt.
    turn: usize,
}

impl<G: Game> Server<G> {
    pub fn new(
        name: &str,
        codec: Codec<G>,
        seeker: &PreparedSeeker<G>,
        hider: &PreparedHider<G>,
        series: Option<u32>,
    ) -> Self {
        let side = Side::new(seeker, hider, series.unwrap_or(1));
        Self {
            greeting: Greeting {
                main_file: None,
                name: name.to_owned(),
                version: Some(env!("CARGO_PKG_VERSION").to_owned()),
                seeks: true,
                hides: true,
                // It may learn from the rival's shots.
                watches_rival: seeker.profile.watches_rival || series.is_some(),
                wants_end: true,
                costly: false,
                concurrency: None,
            },
            side,
            view: View::new(&codec.game),
            turn: 0,
            codec,
        }
    }

    fn play(&mut self, message: &Message) -> Result<String> {
        let turn = needed(message.turn, "turn")?;
        // A fault leaves the view in doubt, so only a new hunt can follow it.
        let expected = std::mem::take(&mut self.turn) + 1;
        if turn == 1 {
            self.view.clear();
            self.side.seeker.begin(needed(message.seed, "seed")?);
            if let Some(board) = message.own_board.as_ref()
                && self.greeting.watches_rival
            {
                let board = self.codec.game.parse_board(board)?;
                let starts = needed(message.starts, "starts")?;
                self.view.meet_rival(board, starts);
            }
        } else if turn != expected {
            bail!("turn {turn} is out of order; turn {expected} is next");
        }
        if message.last.is_some() != (turn > 1) {
            bail!("\"last\" must be null at turn 1, and the previous shot after that");
        }
        self.take_news(message)?;
        let choice = self.side.seeker.choose(&self.view)?;
        self.turn = turn;
        Ok(self.codec.move_reply(&choice))
    }

    fn take_news(&mut self, message: &Message) -> Result<()> {
        let view = &mut self.view;
        if let Some(wire_turn) = &message.last {
            let turn = self.codec.read_turn(wire_turn)?;
            view.record(turn.shot, turn.answer)?;
        }
        for wire_turn in message.rival_before.iter().flatten().chain(&message.rival) {
            let turn = self.codec.read_turn(wire_turn)?;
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
        self.side
            .seeker
            .end(&self.view, Ending::from_word(ending)?)?;
        if let Some(won) = message.won.filter(|_| self.view.rival().is_some()) {
            self.side.learn(&self.view, won);
        }
        Ok(())
    }
}

impl<G: Game> AnyServer for Server<G> {
    fn greeting(&self) -> &Greeting {
        &self.greeting
    }

    fn respond(&mut self, message: &Message) -> Result<Option<String>> {
        match message.kind.as_str() {
            "move" => self.play(message).map(Some),
            "hide" => {
                let seed = needed(message.seed, "seed")?;
                let board = self.side.hide(&self.codec.game, seed)?;
                Ok(Some(format!(r#"{{"board":{}}}"#, quoted(board))))
            }
            "end" => {
                // Nobody waits for a reply, and the next hunt starts afresh whatever happens here.
                let _ = self.end(message);
                Ok(None)
            }
            other => bail!(
                "`{}` is no type of message; they are hello, move, hide and end",
                excerpt(other)
            ),
        }
    }
}

fn needed<T>(field: Option<T>, name: &str) -> Result<T> {
    field.ok_or_else(|| Error::new(format!("the message has no \"{name}\"")))
}

#[cfg(test)]
mod tests {
    use super::super::protocol::Sent;
    use super::*;
    use fogbench_games::battleship::Battleship;
    use fogbench_games::{Catalogue, Match, Move, Seat, Strategy};

    #[test]
    fn a_served_watcher_sees_what_the_referee_shows_it_under_hit_again() -> Result<()> {
        let spec = "classic:size=6x1,fleet=4,hit=again";
        let game = Battleship::from_spec(spec)?;
        let strategies = fogbench_bots::battleship::catalogue()
            .strategies
            .into_iter();
        let catalogue = Catalogue::new(strategies.map(Strategy::watches_rival));
        let (seeker, _) = catalogue.seeker(&game, &"random".parse()?)?;
        let hider = catalogue.hider(&game, &"uniform".parse()?)?;
        let mut server = Server::new(
            "w",
            Codec::new(&game, &spec.parse()?),
            &seeker,
            &hider,
            None,
        );
        server.codec.is_for_watcher = true;

        let mut play = Match::new(
            &game,
            game.parse_board("aaaa..")?,
            game.parse_board("aaaa..")?,
        )?;
        play.show_rival(Seat::Second);
        let mut sent = Sent::default();
        for (shots, news) in [
            (
                "A1 B1 C1 F1",
                r#""rival_before":[{"shot":[0,0],"answer":"hit"},{"#,
            ),
            ("A1", r#""answer":"hit"},"rival":null}"#),
        ] {
            for shot in shots.split(' ') {
                play.play(Move::Shot(shot.parse()?))?;
            }
            let (view, mut line) = (play.view(Seat::Second), String::new());
            server.codec.write_move(&mut line, view, &mut sent, 0);
            assert!(line.contains(news), "{line}");
            server.respond(&protocol::object(line.as_bytes()).unwrap())?;
            let seen = server.view.rival().map(|rival| rival.view().turns());
            assert_eq!(seen, Some(play.view(Seat::Starter).turns()));
        }
        Ok(())
    }
}
