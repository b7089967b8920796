//! The messages and replies, as lines of JSON. docs/reference/outside-bots.md is the reference.

use std::fmt::Write;

use fogbench_games::{
    Cell, Ending, Error, ErrorKind, Game, Move, Remark, Result, Spec, Turn, View, bail, excerpt,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::log::printable;
use crate::limits;

/// The version of the protocol.
pub(super) const VERSION: u64 = 1;

/// The first message to a bot.
#[derive(Debug, Deserialize)]
pub(crate) struct Hello {
    pub(super) protocol: u64,
    pub game: String,
    pub series: Option<u32>,
    #[serde(default)]
    rules: Map<String, Value>,
    #[serde(default)]
    params: Map<String, Value>,
}

impl Hello {
    /// The spec of the game, whose options are `keys`. Other rules are ignored.
    pub fn game_spec(&self, keys: &[&str]) -> Spec {
        let mut pairs = options(&self.rules);
        if let (Some(width), Some(height)) = (self.rules.get("width"), self.rules.get("height")) {
            pairs.push(("size".into(), format!("{width}x{height}")));
        }
        pairs.retain(|(key, _)| keys.contains(&key.as_str()));
        let name = self.game.clone();
        Spec { name, pairs }
    }

    /// The `params`, as the options of a built-in bot.
    pub fn bot_options(&self) -> Vec<(String, String)> {
        options(&self.params)
    }
}

fn options(object: &Map<String, Value>) -> Vec<(String, String)> {
    fn spelled(value: &Value) -> String {
        match value {
            Value::Array(items) => items.iter().map(spelled).collect::<Vec<_>>().join("+"),
            other => spelling(other),
        }
    }
    let pairs = object.iter();
    pairs.map(|(key, v)| (key.clone(), spelled(v))).collect()
}

/// A bot's answer to `hello`.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Greeting {
    pub name: String,
    pub version: Option<String>,
    #[serde(skip)]
    pub seeks: bool,
    pub hides: bool,
    pub watches_rival: bool,
    pub wants_end: bool,
    #[serde(skip)]
    pub costly: bool,
    #[serde(skip)]
    pub concurrency: Option<usize>,
    /// No part of the answer: the file that was chosen to start the bot, if one was.
    #[serde(skip)]
    pub main_file: Option<String>,
}

/// A reply to `move` or `hide`. Its fields are checked when they are asked for, to give better messages than serde's.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    shot: Value,
    claim: Value,
    board: Value,
    error: Value,
    pause: Value,
    resign: Value,
    note: Value,
    usage: Value,
}

/// Reads a line that must be one JSON object.
pub(super) fn object<T: DeserializeOwned>(line: &[u8]) -> Result<T, String> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    if !line.trim_ascii_start().starts_with(b"{") {
        return Err("not a JSON object".to_owned());
    }
    serde_json::from_slice(line).map_err(|error| excerpt(&error.to_string()))
}

fn reply<T: DeserializeOwned>(line: &[u8]) -> Result<T> {
    object(line).map_err(|why| {
        if line.trim_ascii_start().starts_with(b"{") && str::from_utf8(line).is_err() {
            let cure = r"write replies in UTF-8, or escape letters as in \u00f3";
            return wrong(line, &format!("which is not UTF-8; {cure}"));
        }
        if serde_json::from_slice::<Vec<f64>>(line).is_ok() {
            return wrong(line, r#"but a reply is an object, as in {"shot":[1,3]}"#);
        }
        let cure = "stdout takes one JSON object a line, so print all else to stderr";
        wrong(line, &format!("which is no reply ({why}); {cure}"))
    })
}

fn wrong(line: &[u8], fault: &str) -> Error {
    let line = excerpt(&String::from_utf8_lossy(line.trim_ascii()));
    Error::new(format!("it sent `{line}`, {fault}"))
}

/// What a bot says in `value`, fit for a message.
fn words(value: &Value) -> String {
    excerpt(&spelling(value))
}

fn spelling(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

fn refuse_error(error: &Value) -> Result<()> {
    match error {
        Value::Null => Ok(()),
        why => bail!("it reported an error: {}", words(why)),
    }
}

/// Turns a pause into its error, which has room for a cause and a cure.
fn refuse_pause(pause: &Value) -> Result<()> {
    let Value::String(why) = pause else {
        return Ok(());
    };
    let why = String::from_iter(printable(why.as_bytes()).chars().take(1000));
    Err(Error::new(why).with_kind(ErrorKind::Shortage))
}

/// Reads a reply, and adds to `remark` what it says besides.
fn fields(line: &[u8], remark: &mut Remark) -> Result<Fields> {
    let fields: Fields = reply(line)?;
    let notes = [&fields.note, &fields.resign]
        .into_iter()
        .filter_map(Value::as_str);
    remark.note = Vec::from_iter(notes).join("\n\n");
    for (name, amount) in fields.usage.as_object().into_iter().flatten() {
        let name = excerpt(name);
        remark
            .usage
            .add(amount.as_f64().map(|amount| (name.as_str(), amount)));
    }
    refuse_error(&fields.error)?;
    refuse_pause(&fields.pause).map(|()| fields)
}

/// Reads the answer to `hello`.
pub(super) fn greeting(line: &[u8]) -> Result<Greeting> {
    let object: Value = reply(line)?;
    refuse_error(&object["error"])?;
    refuse_pause(&object["pause"])?;
    if !object["unsupported"].is_null() {
        let why = words(&object["unsupported"]);
        return Err(Error::unsupported(format!("it declines the game: {why}")));
    }
    let flag = |key: &str| match object[key] {
        Value::Null => Ok(false),
        Value::Bool(flag) => Ok(flag),
        _ => Err(wrong(line, &format!("but \"{key}\" must be true or false"))),
    };
    if !object["name"].is_string() {
        return Err(wrong(line, r#"but `hello` wants {"name":"mine"}"#));
    }
    let concurrency = object["concurrency"].as_u64().filter(|&count| count > 0);
    if concurrency.is_none() && !object["concurrency"].is_null() {
        return Err(wrong(
            line,
            r#"but "concurrency" must be a whole number from 1"#,
        ));
    }
    Ok(Greeting {
        costly: flag("costly")?,
        concurrency: concurrency.map(|count| count.min(limits::THREADS as u64) as usize),
        main_file: None,
        name: words(&object["name"]),
        version: Some(&object["version"]).filter(|v| !v.is_null()).map(words),
        seeks: object["seeks"].is_null() || flag("seeks")?,
        hides: flag("hides")?,
        watches_rival: flag("watches_rival")?,
        wants_end: flag("wants_end")?,
    })
}

/// A shot with its answer, as it arrives.
#[derive(Deserialize)]
pub(super) struct WireTurn {
    shot: Value,
    answer: Value,
    length: Option<u64>,
    cells: Option<Vec<[u8; 2]>>,
    ship: Option<u64>,
}

/// What a bot has been sent in this hunt.
#[derive(Clone, Copy, Default)]
pub(super) struct Sent {
    /// The moves that it has been asked for.
    pub moves: usize,
    rival_turns: usize,
}

/// One game's side of the protocol. A game without forms of its own uses its text forms.
pub(crate) struct Codec<G: Game> {
    pub(super) game: G,
    /// The JSON of each shot, by its index.
    shots: Vec<String>,
    rules: String,
    /// Whether messages have a "rival", as they then do even in a hunt without one.
    pub is_for_watcher: bool,
    pub is_for_costly: bool,
}

impl<G: Game> Codec<G> {
    /// The codec for `game`, whose canonical spec is `spec`.
    pub fn new(game: &G, spec: &Spec) -> Self {
        let wire = game.extras().wire;
        let shot = |&shot: &G::Shot| match wire.map(|wire| wire.cell_of(shot)) {
            Some(cell) => format!("[{},{}]", cell.x(), cell.y()),
            None => quoted(shot),
        };
        let rule = |(key, text): &(String, String)| {
            let number = text.parse::<u64>().ok().filter(|n| n.to_string() == *text);
            let value = number.map_or(text.as_str().into(), Value::from);
            (key.clone(), value)
        };
        let plain_rules = || Value::Object(spec.pairs.iter().map(rule).collect()).to_string();
        Self {
            game: game.clone(),
            shots: game.shots().iter().map(shot).collect(),
            rules: wire.map_or_else(plain_rules, |wire| wire.rules()),
            is_for_watcher: false,
            is_for_costly: false,
        }
    }

    /// The `hello` for a bot with these `params`, which are JSON.
    pub fn hello(&self, params: &str, series: Option<u32>) -> String {
        let (game, rules) = (quoted(G::NAME), &self.rules);
        let series = series.map_or(String::new(), |games| format!(r#","series":{games}"#));
        format!(
            r#"{{"type":"hello","protocol":{VERSION},"game":{game},"rules":{rules},"params":{params}{series}}}"#
        )
    }

    /// Writes the message that asks for the next move of the hunt in `view`.
    pub(super) fn write_move(&self, out: &mut String, view: &View<G>, sent: &mut Sent, seed: u64) {
        let (mut digits, is_first) = (itoa::Buffer::new(), sent.moves == 0);
        // It is not asked for the moves of a hunt that it joins late.
        if self.is_for_costly {
            sent.moves = view.turns().len();
        }
        out.push_str(r#"{"type":"move","turn":"#);
        out.push_str(digits.format(sent.moves + 1));
        out.push_str(r#","seed":"#);
        out.push_str(digits.format(seed));
        if self.is_for_costly {
            let _ = write!(out, r#","hunt":"{seed:x}""#);
        }
        if let Some((_, earlier)) = view.turns()[..sent.moves].split_last().filter(|_| is_first) {
            self.write_turns(out, "earlier", earlier);
        }
        self.write_news(out, view, sent);
        if let Some(rival) = view.rival().filter(|_| is_first) {
            let (board, starts) = (quoted(rival.own_board()), rival.i_start());
            let _ = write!(out, r#","own_board":{board},"starts":{starts}"#);
        }
        out.push('}');
        sent.moves += 1;
    }

    /// Writes the message that ends the hunt in `view`. In a series it also tells who `won`.
    pub(super) fn write_end(
        &self,
        out: &mut String,
        view: &View<G>,
        sent: &mut Sent,
        (end, won): (Ending, Option<bool>),
    ) {
        out.push_str(r#"{"type":"end""#);
        self.write_news(out, view, sent);
        let won = won.map_or(String::new(), |won| format!(r#","won":{won}"#));
        let _ = write!(out, r#","ending":"{end}"{won}}}"#);
    }

    /// Writes what came of the bot's last move, and the rival's shots that it has not heard of.
    fn write_news(&self, out: &mut String, view: &View<G>, sent: &mut Sent) {
        out.push_str(r#","last":"#);
        let last = sent.moves.checked_sub(1);
        self.write_turn(out, last.and_then(|at| view.turns().get(at)));
        if self.is_for_watcher {
            let turns = view.rival().map(|rival| rival.view().turns());
            let unheard = turns.and_then(|turns| turns.get(sent.rival_turns..));
            let unheard = unheard.unwrap_or_default();
            sent.rival_turns += unheard.len();
            // A field of its own, so that "rival" has one form under all rules.
            if let [before @ .., _, _] = unheard {
                self.write_turns(out, "rival_before", &unheard[..=before.len()]);
            }
            out.push_str(r#","rival":"#);
            self.write_turn(out, unheard.last());
        }
    }

    fn write_turns(&self, out: &mut String, key: &str, turns: &[Turn<G>]) {
        let _ = write!(out, r#","{key}":["#);
        for (at, turn) in turns.iter().enumerate() {
            out.extend((at > 0).then_some(','));
            self.write_turn(out, Some(turn));
        }
        out.push(']');
    }

    fn write_turn(&self, out: &mut String, turn: Option<&Turn<G>>) {
        let Some(turn) = turn else {
            return out.push_str("null");
        };
        out.extend([r#"{"shot":"#, self.shot_text(turn.shot), r#","answer":"#]);
        match self.game.extras().wire {
            Some(wire) => wire.write_answer(turn.answer, out),
            None => out.push_str(&quoted(turn.answer)),
        }
        out.push('}');
    }

    fn shot_text(&self, shot: G::Shot) -> &str {
        let index = self.game.shot_index(shot);
        index.map_or("null", |index| &self.shots[index])
    }

    /// The reply that makes `choice`.
    pub(super) fn move_reply(&self, choice: &Move<G>) -> String {
        match choice {
            Move::Shot(shot) => format!(r#"{{"shot":{}}}"#, self.shot_text(*shot)),
            Move::Claim(board) => format!(r#"{{"claim":{}}}"#, quoted(board)),
            other => format!(r#"{{"error":{}}}"#, quoted(other)),
        }
    }

    /// Reads the reply to `move`.
    pub(super) fn read_move(&self, line: &[u8], remark: &mut Remark) -> Result<Move<G>> {
        if let Some((cell, wire)) = plain_shot(line).zip(self.game.extras().wire)
            && let shot = wire.shot_at(cell)
            && self.game.shot_index(shot).is_some()
        {
            return Ok(Move::Shot(shot));
        }
        let fields = fields(line, remark)?;
        match (&fields.shot, &fields.claim) {
            _ if fields.resign.is_string() => {
                let why = format!("it resigned: {}", words(&fields.resign));
                Err(Error::new(why).with_kind(ErrorKind::Resigned))
            }
            (shot, Value::Null) if !shot.is_null() => self.shot(shot).map(Move::Shot),
            (Value::Null, Value::String(text)) => {
                let board = self.game.parse_board(text);
                let board = board.map_err(|error| error.within("its claim is not a legal board"));
                board.map(Move::claim)
            }
            _ => {
                let example = self.shots.first().map_or("null", String::as_str);
                let cure =
                    format!(r#"but `move` wants one shot or claim, as in {{"shot":{example}}}"#);
                Err(wrong(line, &cure))
            }
        }
    }

    /// Reads the reply to `hide`.
    pub(super) fn read_board(&self, line: &[u8], remark: &mut Remark) -> Result<G::Board> {
        let Value::String(text) = fields(line, remark)?.board else {
            return Err(wrong(line, r#"but `hide` wants {"board":"ROW/ROW/..."}"#));
        };
        let board = self.game.parse_board(&text);
        let place = format!("its board `{}` is not legal", excerpt(&text));
        board.map_err(|error| error.within(place))
    }

    pub(super) fn read_turn(&self, wire_turn: &WireTurn) -> Result<Turn<G>> {
        // Each answer's JSON is also one of its text forms, but for the quotes.
        let mut answer = spelling(&wire_turn.answer);
        if let Some(cells) = &wire_turn.cells {
            let cells = cells.iter().map(|&[x, y]| Cell::new(x.into(), y.into()));
            answer.extend(cells.map(|cell| format!(" {cell}")));
        } else if let Some(length) = wire_turn.length {
            answer += &format!(" {length}");
        }
        answer.extend(wire_turn.ship.map(|ship| format!(" ship {ship}")));
        Ok(Turn::new(
            self.shot(&wire_turn.shot)?,
            self.game.parse_answer(&answer)?,
        ))
    }

    fn shot(&self, value: &Value) -> Result<G::Shot> {
        let shot = match (self.game.extras().wire, value) {
            (None, Value::String(text)) => return self.game.parse_shot(text),
            (Some(wire), Value::Array(pair)) => cell(pair).map(|cell| wire.shot_at(cell)),
            _ => None,
        };
        let legal = shot.filter(|&shot| self.game.shot_index(shot).is_some());
        legal.ok_or_else(|| {
            let ends = [self.shots.first(), self.shots.last()];
            let [first, last] = ends.map(|shot| shot.map_or("", String::as_str));
            let shot = excerpt(&value.to_string());
            Error::new(format!(
                "{shot} is no legal shot; they run from {first} to {last}"
            ))
        })
    }
}

/// Reads the usual reply, `{"shot":[x,y]}`, for a fraction of what the JSON parser costs.
fn plain_shot(line: &[u8]) -> Option<Cell> {
    fn number(text: &[u8]) -> Option<(usize, &[u8])> {
        let (tens, ones, rest) = match text.trim_ascii_start() {
            [tens @ b'1'..=b'9', ones @ b'0'..=b'9', rest @ ..] => (*tens, *ones, rest),
            [ones @ b'0'..=b'9', rest @ ..] => (b'0', *ones, rest),
            _ => return None,
        };
        Some((usize::from((tens - b'0') * 10 + (ones - b'0')), rest))
    }
    let pair = line.strip_prefix(br#"{"shot":"#)?.trim_ascii_start();
    let (x, rest) = number(pair.strip_prefix(b"[")?)?;
    let (y, rest) = number(rest.strip_prefix(b",")?)?;
    (rest.trim_ascii_end() == b"]}").then(|| Cell::new(x, y))
}

/// Reads `[x, y]`. Some languages write every number with a fraction, so 1.0 is 1.
fn cell(pair: &[Value]) -> Option<Cell> {
    let is_whole = |n: &f64| *n >= 0.0 && *n == *n as u8 as f64;
    let whole = |value: &Value| value.as_f64().filter(is_whole);
    let [x, y] = pair else { return None };
    Some(Cell::new(whole(x)? as usize, whole(y)? as usize))
}

/// `text` as a JSON string.
pub(super) fn quoted(text: impl ToString) -> String {
    Value::from(text.to_string()).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use fogbench_games::Stream;
    use fogbench_games::battleship::Battleship;
    use fogbench_games::lap::Lap;

    fn codec<G: Game>(spec: &str) -> Codec<G> {
        Codec::new(&G::from_spec(spec).unwrap(), &spec.parse().unwrap())
    }

    #[test]
    fn a_shot_is_two_whole_numbers_on_the_board() {
        let codec = codec::<Lap>("lap:size=4x4");
        let read = |shot: &str| {
            codec.read_move(
                format!(r#"{{"shot":{shot}}}"#).as_bytes(),
                &mut Remark::default(),
            )
        };
        assert_eq!(read("[2, 1.0]").unwrap().to_string(), "CD-2,3");
        for shot in [
            "[3,0]", "[-1,0]", "[0.5,0]", "[256,0]", "[1]", "[1,1,1]", "7",
        ] {
            let message = read(shot).unwrap_err().to_string();
            assert!(message.contains("from [0,0] to [2,2]"), "{message}");
        }
    }

    #[test]
    fn hello_names_the_hit_rule_only_where_a_hit_earns_a_shot() {
        let hello = |spec| codec::<Battleship>(spec).hello("{}", None);
        assert!(hello("torpedo:hit=pass").ends_with(r#""sunk":"plain"},"params":{}}"#));
        assert!(hello("torpedo:hit=again").contains(r#""sunk":"plain","hit":"again"}"#));
    }

    #[test]
    fn the_quick_reading_of_a_shot_agrees_with_the_json_parser() {
        let numbers = ["0", "7", " 9", "10", "99", "100", "01", "1 2", "1.5", ""];
        let mut quick = 0;
        for (x, y) in numbers.iter().flat_map(|x| numbers.map(|y| (x, y))) {
            let line = format!("{{\"shot\": [{x},{y}]}}\r\n");
            if let Some(read) = plain_shot(line.as_bytes()) {
                let shot = fields(line.as_bytes(), &mut Remark::default())
                    .unwrap()
                    .shot;
                assert_eq!(shot, serde_json::json!([read.x(), read.y()]));
                quick += 1;
            }
        }
        assert_eq!(quick, 25);
    }

    #[test]
    fn a_damaged_reply_is_read_or_refused_in_one_short_line() {
        let (ships, lap) = (codec::<Battleship>("torpedo"), codec::<Lap>("lap:size=4x4"));
        let replies = [
            r#"{"name":"mine","version":1,"hides":true}"#,
            r#"{"shot":[1,1],"error":null}"#,
            r#"{"claim":"1122/1122/3344/3344"}"#,
            r#"{"board":"aa.b../a...c./..dd../e....f/....../..g..."}"#,
        ];
        let (mut stream, remark) = (Stream::new(1), &mut Remark::default());
        for reply in replies.iter().cycle().take(4000) {
            let mut line = reply.as_bytes().to_vec();
            let at = stream.below(line.len());
            let noise = vec![stream.bits() as u8; *stream.pick(&[0, 1, 1, 2000]).unwrap()];
            line.splice(at..=at, noise);
            let errors = [
                greeting(&line).err(),
                ships.read_move(&line, remark).err(),
                ships.read_board(&line, remark).err(),
                lap.read_move(&line, remark).err(),
            ];
            for message in errors.iter().flatten().map(Error::to_string) {
                assert!(message.len() < 1100, "{message}");
                assert!(!message.contains(char::is_control), "{message}");
            }
        }
    }
}
