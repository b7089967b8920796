//! The keys of a config that a person writes.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use fogbench_games::{Error, Result, Role, bail, excerpt};
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use toml::{Spanned, Value};

use super::entrants;
use super::source::Source;
use super::values::{self, plain};
use crate::engine::request::{GameRequest, Request};
use crate::outside::BotLimits;
use crate::store::{Entrant, RunKind, text_file};

type List<T> = Vec<Spanned<TextOr<T>>>;
/// A value that is checked by the same code as its flag.
type Flag = Option<Spanned<Value>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct FileTable {
    seed: Flag,
    rounds: Flag,
    threads: Flag,
    move_time: Flag,
    start_time: Flag,
    end_time: Flag,
    memory: Flag,
    sandbox_read: Vec<PathBuf>,
    keep_going: bool,
    fair: bool,
    anchor: Flag,
    sandbox: Option<bool>,
    bots_from: Option<PathBuf>,
    summary_only: bool,
    each_hunt: bool,
    #[serde(alias = "games")]
    game: List<GameTable>,
    #[serde(alias = "bots")]
    bot: List<BotTable>,
    #[serde(alias = "hiders")]
    hider: List<BotTable>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GameTable {
    name: Option<String>,
    spec: Option<String>,
    rounds: Flag,
    #[serde(alias = "bots")]
    bot: List<BotTable>,
    #[serde(alias = "hiders")]
    hider: List<BotTable>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct BotTable {
    label: Option<String>,
    spec: Option<String>,
    command: Option<Value>,
    cwd: Option<PathBuf>,
    env: BTreeMap<String, Value>,
    hider: Option<String>,
    params: toml::Table,
    move_time: Flag,
    start_time: Flag,
    end_time: Flag,
    memory: Flag,
    sandbox_read: Vec<PathBuf>,
}

/// An entry of a list: the text that its flag would take, or a table.
enum TextOr<T> {
    Text(String),
    Table(T),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for TextOr<T> {
    // An untagged enum would lose the table's own error, and its line.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Either<T> {
            type Value = TextOr<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string or a table")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
                Ok(TextOr::Text(text.to_owned()))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map)).map(TextOr::Table)
            }
        }

        deserializer.deserialize_any(Either(PhantomData))
    }
}

pub(super) fn read(source: &Source<'_>, kind: RunKind) -> Result<Request> {
    let file: FileTable = source.parse()?;
    let limits = [
        &file.move_time,
        &file.start_time,
        &file.end_time,
        &file.memory,
    ];
    let mut limits = source.limits(limits, &file.sandbox_read)?;
    limits.sandbox = file.sandbox == Some(true);
    let reader = Reader {
        source,
        kind,
        limits: limits.clone(),
    };
    let games = file.game.into_iter().map(|game| reader.game(game));
    Ok(Request {
        seed: source.flag(&file.seed, values::seed)?,
        threads: source.flag(&file.threads, values::threads)?,
        default_limits: limits,
        bots_from: Vec::from_iter(file.bots_from.map(|folder| source.beside(&folder))),
        no_sandbox: file.sandbox == Some(false),
        keep_going: file.keep_going,
        fair: file.fair,
        anchors: anchors(file.anchor.filter(|_| kind == RunKind::Tourney)),
        summary_only: file.summary_only && kind == RunKind::Tourney,
        each_hunt: file.each_hunt && kind == RunKind::Solo,
        games: games.collect::<Result<_>>()?,
        every_game: GameRequest {
            rounds: source.flag(&file.rounds, values::rounds)?,
            bots: reader.entrants(file.bot, Role::Seeker)?,
            hiders: reader.hiders(file.hider)?,
            ..GameRequest::default()
        },
        ..Request::default()
    })
}

/// Every bot and hider of the config at `path`.
pub(super) fn entrants_in(path: &Path) -> Result<Vec<Entrant>> {
    let text = &text_file::read(path)?;
    let request = read(&Source { text, path }, RunKind::Solo)?;
    Ok(request.entrants().map(|(bot, _)| bot.clone()).collect())
}

/// One label, or a list of them.
fn anchors(flag: Flag) -> Vec<String> {
    let label = |value: &Value| plain(value).trim().to_owned();
    match flag.map(Spanned::into_inner) {
        Some(Value::Array(labels)) => labels.iter().map(label).collect(),
        one => one.iter().map(label).collect(),
    }
}

impl Source<'_> {
    fn flag<T>(&self, flag: &Flag, rule: values::Rule<T>) -> Result<Option<T>> {
        let read = |value: &Spanned<Value>| {
            let read = values::read(&plain(value.get_ref()), rule);
            read.map_err(|error| self.locate(value.span().start, error))
        };
        flag.as_ref().map(read).transpose()
    }

    fn limits(
        &self,
        [move_time, start_time, end_time, memory]: [&Flag; 4],
        readable: &[PathBuf],
    ) -> Result<BotLimits> {
        Ok(BotLimits {
            move_time: self.flag(move_time, values::seconds)?,
            start_time: self.flag(start_time, values::seconds)?,
            end_time: self.flag(end_time, values::seconds)?,
            memory_mb: self.flag(memory, values::megabytes)?,
            sandbox: false,
            sandbox_read: readable.iter().map(|path| self.beside(path)).collect(),
        })
    }
}

struct Reader<'a> {
    source: &'a Source<'a>,
    kind: RunKind,
    /// For the outside bots that have no limits of their own.
    limits: BotLimits,
}

impl Reader<'_> {
    fn game(&self, entry: Spanned<TextOr<GameTable>>) -> Result<GameRequest> {
        let start = entry.span().start;
        let table = match entry.into_inner() {
            TextOr::Table(table) => table,
            TextOr::Text(spec) => GameTable {
                spec: Some(spec),
                ..GameTable::default()
            },
        };
        let Some(spec) = table.spec.or(table.name.clone()) else {
            let error = Error::new("this game has no `spec`; add one, as in spec = \"classic\"");
            return Err(self.source.locate(start, error));
        };
        let name = table.name.unwrap_or_else(|| spec.clone());
        if let Some(fault) = entrants::label_fault(name.trim()) {
            let error = Error::new(format!("the name `{}` {fault}", excerpt(&name)));
            return Err(self.source.locate(start, error));
        }
        Ok(GameRequest {
            name: name.trim().to_owned(),
            spec: Some(spec),
            rounds: self.source.flag(&table.rounds, values::rounds)?,
            bots: self.entrants(table.bot, Role::Seeker)?,
            hiders: self.hiders(table.hider)?,
            ..GameRequest::default()
        })
    }

    /// One config can serve both commands, and in a tourney each bot hides for itself.
    fn hiders(&self, list: List<BotTable>) -> Result<Vec<Entrant>> {
        let hiders = self.entrants(list, Role::Hider)?;
        Ok(match self.kind {
            RunKind::Tourney => Vec::new(),
            _ => hiders,
        })
    }

    fn entrants(&self, list: List<BotTable>, role: Role) -> Result<Vec<Entrant>> {
        let mut all = Vec::new();
        for entry in list {
            let start = entry.span().start;
            let locate = |error| self.source.locate(start, error);
            let (entrant, own) = match entry.into_inner() {
                TextOr::Text(text) => (entrants::split_label(&text), BotLimits::default()),
                TextOr::Table(table) => {
                    let own = [
                        &table.move_time,
                        &table.start_time,
                        &table.end_time,
                        &table.memory,
                    ];
                    let own = self.source.limits(own, &table.sandbox_read)?;
                    (table.entrant().map_err(locate)?, own)
                }
            };
            let mut entrant = entrants::with_hider_apart(entrant);
            for outside in entrant.programs_mut() {
                let cwd = self.source.beside(&outside.cwd.take().unwrap_or_default());
                outside.cwd = Some(cwd).filter(|cwd| cwd != Path::new("."));
            }
            let entrant = entrant.under(&own.over(&self.limits));
            entrants::add(&mut all, &entrant, role).map_err(locate)?;
        }
        Ok(all)
    }
}

impl BotTable {
    fn entrant(self) -> Result<Entrant> {
        let spec = match (self.spec, self.command) {
            (Some(spec), None) => spec,
            (None, Some(command)) => format!("{}{}", Entrant::EXEC, command_line(command)?),
            _ => {
                bail!("give either `spec`, for a built-in bot, or `command`, for an outside one");
            }
        };
        let mut entrant = Entrant::labelled(self.label.as_ref().unwrap_or(&spec), &spec);
        let outside_keys = [
            ("cwd", self.cwd.is_some()),
            ("env", !self.env.is_empty()),
            ("hider", self.hider.is_some()),
            ("params", !self.params.is_empty()),
            ("move_time", self.move_time.is_some()),
            ("start_time", self.start_time.is_some()),
            ("end_time", self.end_time.is_some()),
            ("memory", self.memory.is_some()),
            ("sandbox_read", !self.sandbox_read.is_empty()),
        ];
        if let Some((key, _)) = outside_keys.iter().find(|(_, is_set)| *is_set)
            && entrant.outside.is_none()
        {
            bail!(
                "`{key}` is for outside bots; a built-in bot has its options in its spec, \
                 as in spec = \"density:hider=edges\""
            );
        }
        if let Some(outside) = &mut entrant.outside {
            let env = self.env.into_iter().map(|(key, v)| (key, plain(&v)));
            outside.env = env.collect();
            (outside.cwd, outside.hider, outside.params) = (self.cwd, self.hider, self.params);
        }
        Ok(entrant)
    }
}

/// A `command` as one line: as it stands if it is a string, and quoted if it is a list of words.
pub(super) fn command_line(command: Value) -> Result<String> {
    let line = match command {
        Value::String(line) => Some(line),
        Value::Array(words) => {
            let words: Vec<String> = words.iter().map(plain).collect();
            shlex::try_join(words.iter().map(String::as_str)).ok()
        }
        _ => None,
    };
    line.ok_or_else(|| Error::new("`command` must be a string, or a list of words"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use fogbench_games::Stream;

    #[test]
    fn a_damaged_config_is_read_or_refused_with_its_line() {
        let sound = include_str!("../../../examples/tournament.toml");
        let pieces = [
            "", "|", "(", ")", "=", ":", "\"", "[", "]", "\n", "é", "-", "\\",
        ];
        let (mut stream, mut refused) = (Stream::new(1), 0);
        for _ in 0..1000 {
            let mut letters: Vec<String> = sound.chars().map(String::from).collect();
            for _ in 0..=stream.below(3) {
                let at = stream.below(letters.len());
                letters[at] = pieces[stream.below(pieces.len())].to_owned();
            }
            let (text, path) = (&letters.concat(), Path::new("c.toml"));
            if let Err(error) = read(&Source { text, path }, RunKind::Tourney) {
                assert!(error.to_string().starts_with("c.toml, line "), "{error}");
                refused += 1;
            }
        }
        assert!((100..950).contains(&refused), "{refused}");
    }
}
