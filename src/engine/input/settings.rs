//! Settings by name, as a config, the Python package or a method of `Tournament` gives them. Each
//! value is checked by the same rule as its flag.

use std::path::{Path, PathBuf};

use fogbench_games::{Error, Result, Role, bail, excerpt};
use toml::{Table, Value};

use super::entrants;
use super::values::{self, plain};
use crate::engine::request::{BoardSource, Destination, GameRequest, Request};
use crate::outside::BotLimits;
use crate::store::Entrant;

/// The keys of a config, of a game in it and of a bot, each beside [`LIMITS`] or [`FIELD`].
const TOP: &str = "seed series threads sandbox keep_going fair anchor bots_from summary_only \
                   each_hunt allow_costly game games";
const GAME: &str = "name spec";
const BOT: &str = "label spec command cwd env hider params";
const FIELD: &str = "rounds bot bots hider hiders";
const LIMITS: &str = "move_time start_time end_time memory sandbox_read";

#[derive(Default)]
pub(crate) struct Reader<'a> {
    /// The config, from whose folder paths start. It may not say where a run goes, or what a
    /// command does.
    pub file: Option<&'a Path>,
    /// The keys, and the places in lists, that lead to the value which was refused.
    pub at: Vec<String>,
}

type Step<'a, R> = &'a mut dyn FnMut(&mut R, &str, &Value) -> Result<()>;

impl Reader<'_> {
    pub fn read(&mut self, request: &mut Request, keys: &Table) -> Result<()> {
        self.each_key(keys, &mut |this, key, value| this.set(request, key, value))
    }

    pub fn set(&mut self, request: &mut Request, key: &str, value: &Value) -> Result<()> {
        let study = &mut request.study;
        match key {
            "seed" => request.seed = Some(values::read(value, values::seed)?),
            "series" => request.series = Some(values::read(value, values::series)?),
            "threads" => request.threads = Some(values::read(value, values::threads)?),
            "keep_going" => request.keep_going = truth(value)?,
            "allow_costly" => request.allow_costly = truth(value)?,
            "fair" => request.fair = truth(value)?,
            "summary_only" => request.summary_only = truth(value)?,
            "each_hunt" => request.each_hunt = truth(value)?,
            "sandbox" => {
                request.limits.sandbox = truth(value)?;
                request.no_sandbox = !request.limits.sandbox;
            }
            "anchor" => {
                let labels = several(value).iter().map(|it| plain(it).trim().to_owned());
                request.anchors.extend(labels);
            }
            "bots_from" => request.bots_from.push(self.path(value)?),
            "game" | "games" => self.each_item(value, &mut |this, _, game| {
                this.game(game).map(|game| request.games.push(game))
            })?,
            _ if has(FIELD, key) => self.set_field(&mut request.every_game, key, value)?,
            _ if has(LIMITS, key) => self.set_limit(&mut request.limits, key, value)?,
            _ if self.file.is_some() => return Err(unknown(key, &[TOP, FIELD, LIMITS])),
            "config" => request.config = Some(self.path(value)?),
            "out" => request.out = Destination::Folder(self.path(value)?),
            "resume" => request.resume = truth(value)?,
            "reuse" => request.reuse = Some(self.path(value)?),
            "boards" => request.boards = Some(BoardSource::File(self.path(value)?)),
            "exact" if truth(value)? => request.boards = Some(BoardSource::EveryLegalBoard),
            "exact" => {}
            "share_boards" => request.shares_boards = truth(value)?,
            "hunts" => study.hunts = Some(values::read(value, values::hunts)?),
            "samples" => study.samples = Some(values::read(value, values::samples)?),
            "stored" => study.stored = Some(self.path(value)?),
            "against" => study.against = Some(entrants::single(&plain(value))?),
            _ => return Err(unknown(key, &[TOP, FIELD, LIMITS])),
        }
        Ok(())
    }

    fn set_field(&mut self, game: &mut GameRequest, key: &str, value: &Value) -> Result<()> {
        let (list, role) = match key {
            "bot" | "bots" => (&mut game.bots, Role::Seeker),
            "hider" | "hiders" => (&mut game.hiders, Role::Hider),
            _ => return values::read(value, values::rounds).map(|it| game.rounds = Some(it)),
        };
        self.each_item(value, &mut |this, _, entry| {
            entrants::add(list, &this.entrant(entry)?, role)
        })
    }

    fn set_limit(&self, limits: &mut BotLimits, key: &str, value: &Value) -> Result<()> {
        match key {
            "move_time" => limits.move_time = Some(values::read(value, values::seconds)?),
            "start_time" => limits.start_time = Some(values::read(value, values::seconds)?),
            "end_time" => limits.end_time = Some(values::read(value, values::seconds)?),
            "memory" => limits.memory_mb = Some(values::read(value, values::megabytes)?),
            _ => {
                for path in several(value) {
                    limits.sandbox_read.insert(self.path(path)?);
                }
            }
        }
        Ok(())
    }

    fn game(&mut self, entry: &Value) -> Result<GameRequest> {
        let (mut game, mut name) = (GameRequest::default(), None);
        match entry {
            Value::Table(keys) => self.each_key(keys, &mut |this, key, value| match key {
                "name" => text(value).map(|it| name = Some(it)),
                "spec" => text(value).map(|it| game.spec = Some(it)),
                _ if has(FIELD, key) => this.set_field(&mut game, key, value),
                _ => Err(unknown(key, &[GAME, FIELD])),
            })?,
            spec => name = Some(text(spec)?),
        }
        let Some(name) = name.or(game.spec.clone()) else {
            bail!("this game has no `spec`; add one, as in spec = \"classic\"");
        };
        // Only a config names its games. Any other name is a spec, which may be longer than a label.
        if self.file.is_some() {
            if let Some(fault) = entrants::label_fault(name.trim()) {
                bail!("the name `{}` {fault}", excerpt(&name));
            }
            game.spec.get_or_insert(name.clone());
        }
        game.name = name.trim().to_owned();
        Ok(game)
    }

    fn entrant(&mut self, entry: &Value) -> Result<Entrant> {
        let (mut bot, mut params) = (entrant_named(entry), Table::new());
        let keys = entry.as_table().cloned().unwrap_or_default();
        self.each_key(&keys, &mut |this, key, value| {
            if !has(BOT, key) && !has(LIMITS, key) {
                return Err(unknown(key, &[BOT, LIMITS]));
            }
            match (key, bot.as_mut().map(|bot| &mut bot.outside)) {
                ("label" | "spec" | "command", _) | (_, Err(_)) => {}
                ("params", _) => params = table(value)?.clone(),
                (_, Ok(None)) => bail!(
                    "`{key}` is for outside bots; a built-in bot has its options in its spec, \
                     as in spec = \"density:hider=edges\""
                ),
                ("cwd", Ok(Some(program))) => program.cwd = Some(text(value)?.into()),
                ("hider", Ok(Some(program))) => program.hider = Some(text(value)?),
                ("env", Ok(Some(program))) => {
                    for (name, value) in table(value)? {
                        program.env.insert(name.clone(), plain(value));
                    }
                }
                (_, Ok(Some(program))) => this.set_limit(&mut program.limits, key, value)?,
            }
            Ok(())
        })?;
        let mut bot = entrants::set_params(entrants::with_hider_apart(bot?), params)?;
        for program in bot.programs_mut() {
            let cwd = self.beside(&program.cwd.take().unwrap_or_default());
            program.cwd = Some(cwd).filter(|cwd| cwd != Path::new("."));
        }
        // Its limits also hold for a program that hides for it.
        let limits = bot.settings().limits;
        Ok(bot.under(&limits))
    }

    fn each_key(&mut self, table: &Table, step: Step<'_, Self>) -> Result<()> {
        for (key, value) in table {
            self.at.push(key.clone());
            step(self, key, value)?;
            self.at.pop();
        }
        Ok(())
    }

    fn each_item(&mut self, list: &Value, step: Step<'_, Self>) -> Result<()> {
        let Some(items) = list.as_array() else {
            bail!(
                "this takes a list; write one as [\"a\", \"b\"], and head each of its tables with \
                 two brackets: [[bot]]"
            );
        };
        for (place, item) in items.iter().enumerate() {
            self.at.push(place.to_string());
            step(self, "", item)?;
            self.at.pop();
        }
        Ok(())
    }

    fn path(&self, value: &Value) -> Result<PathBuf> {
        text(value).map(|path| self.beside(Path::new(&path)))
    }

    /// A `path` that is written in the file, as seen from the working folder.
    fn beside(&self, path: &Path) -> PathBuf {
        let folder = self.file.and_then(Path::parent).unwrap_or(Path::new(""));
        let path = folder.join(path);
        let path: PathBuf = path.components().filter(|c| c.as_os_str() != ".").collect();
        if path == Path::new("") {
            ".".into()
        } else {
            path
        }
    }
}

/// The label and the spec of a bot that is given as the text of its flag, or as a table.
fn entrant_named(entry: &Value) -> Result<Entrant> {
    let spec = match (entry, entry.get("spec"), entry.get("command")) {
        (Value::String(flag), ..) => return Ok(entrants::split_label(flag)),
        (_, Some(spec), None) => text(spec)?,
        (_, None, Some(command)) => format!("{}{}", Entrant::EXEC, command_line(command)?),
        _ => bail!("give either `spec`, for a built-in bot, or `command`, for an outside one"),
    };
    let label = entry.get("label").map(text).transpose()?;
    Ok(Entrant::labelled(label.as_ref().unwrap_or(&spec), &spec))
}

/// A `command` as one line: as it stands if it is a string, and quoted if it is a list of words.
pub(super) fn command_line(command: &Value) -> Result<String> {
    let line = match command {
        Value::String(line) => Some(line.clone()),
        Value::Array(words) => {
            let words: Vec<String> = words.iter().map(plain).collect();
            shlex::try_join(words.iter().map(String::as_str)).ok()
        }
        _ => None,
    };
    line.ok_or_else(|| Error::new("`command` must be a string, or a list of words"))
}

fn has(keys: &str, key: &str) -> bool {
    keys.split(' ').any(|known| known == key)
}

fn unknown(key: &str, known: &[&str]) -> Error {
    Error::unknown("key", key, known.join(" ").split(' '))
}

/// One value, or a list of them.
fn several(value: &Value) -> &[Value] {
    let list = value.as_array();
    list.map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn truth(value: &Value) -> Result<bool> {
    let refusal = || values::refusal(value, "write true or false, without quotes");
    value.as_bool().ok_or_else(refusal)
}

fn text(value: &Value) -> Result<String> {
    let refusal = || values::refusal(value, "write a text in quotes");
    value.as_str().map(str::to_owned).ok_or_else(refusal)
}

fn table(value: &Value) -> Result<&Table> {
    let refusal = || values::refusal(value, "write a table, as in { depth = 2 }");
    value.as_table().ok_or_else(refusal)
}
