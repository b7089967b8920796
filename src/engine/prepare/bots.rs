//! One game with its options chosen, and the step from an entrant to a bot that can play it.

use std::sync::Arc;

use fogbench_games::{
    Catalogue, Error, ErrorKind, Game, Prepared, PreparedHider, PreparedSeeker, Result, Role, Spec,
    UNIFORM, excerpt,
};

use super::access;
use super::program::{self, Launcher, ProgramHost};
use crate::engine::events::Monitor;
use crate::engine::input::secrets;
use crate::engine::request::Request;
use crate::outside::{Codec, Greeting, OutsidePlayer, Program, Unstarted};
use crate::store::{Entrant, OutsideSettings};

/// One set of rules with the strategies that can play it.
#[derive(Clone)]
pub(crate) struct ConfiguredGame<G: Game> {
    pub game: G,
    /// As typed.
    pub name: String,
    /// Canonical.
    pub spec: Spec,
    pub catalogue: Catalogue<G>,
    pub host: ProgramHost,
    pub monitor: Monitor,
    /// Whether one bot is being checked, so that errors need not name it.
    pub is_examined: bool,
}

/// A bot made ready for one game.
pub(crate) struct PreparedBot<G: Game> {
    /// With its canonical spec.
    pub entrant: Entrant,
    pub seeker: PreparedSeeker<G>,
    pub hider: PreparedHider<G>,
    /// The hider's name in the output.
    pub hider_name: String,
    /// An outside bot's answer to `hello`.
    pub greeting: Option<Greeting>,
}

/// An outside bot that has answered `hello`, with its canonical entrant.
type Started<G> = (Entrant, Arc<Program>, Arc<Codec<G>>);

impl<G: Game> ConfiguredGame<G> {
    pub fn new(game: G, name: &str, spec: Spec, catalogue: Catalogue<G>, monitor: Monitor) -> Self {
        Self {
            game,
            name: name.trim().to_owned(),
            spec,
            catalogue,
            host: ProgramHost::default(),
            monitor,
            is_examined: false,
        }
    }

    /// This game, with its programs kept as far apart as `request` asks.
    pub fn for_request(&self, request: &Request) -> Self {
        let mut game = self.clone();
        (game.host.is_fair, game.host.private_paths) =
            (request.fair, access::private_paths(request));
        game.host.is_wary |= request.is_wary();
        game
    }

    /// Every seeker that is quick enough to play unasked.
    pub fn default_bots(&self) -> Vec<Entrant> {
        let infos = self.catalogue.infos();
        let quick = infos.filter(|info| info.role == Role::Seeker && !info.is_slow);
        quick.map(|info| Entrant::unlabelled(info.name)).collect()
    }

    /// Prepares a bot's seeker and hider. An outside bot is started, and answers `hello`.
    pub fn bot(&self, entrant: &Entrant) -> Result<PreparedBot<G>> {
        let bot = self.unblamed_bot(entrant);
        bot.map_err(|error| self.blame(entrant, error))
    }

    /// The same, with an error that does not name the bot.
    pub(super) fn unblamed_bot(&self, entrant: &Entrant) -> Result<PreparedBot<G>> {
        let mut bot = match &entrant.outside {
            Some(settings) => self.outside_bot(entrant, settings)?,
            None => self.patiently(entrant, || self.built_in_bot(entrant))?,
        };
        if let Some(program) = &entrant.hider_program {
            let prepared = self.unblamed_hider(program);
            let (program, hider) = prepared.map_err(|error| error.within("its hider"))?;
            (bot.hider, bot.hider_name) = (hider, program.label.clone());
            bot.entrant.hider_program = Some(Box::new(program));
        }
        Ok(bot)
    }

    fn patiently<T>(&self, entrant: &Entrant, prepare: impl FnOnce() -> T) -> T {
        let (label, game) = (excerpt(&entrant.label), excerpt(&self.name));
        let notice = format!("Preparing `{label}` for {game}, which can take a minute");
        program::announcing_a_wait(notice, &self.monitor, prepare)
    }

    /// That bot if one is named. Else the game's adviser, or failing that the last quick bot in
    /// the list that takes these rules.
    pub fn bot_or_adviser(&self, named: Option<&Entrant>) -> Result<PreparedBot<G>> {
        if let Some(entrant) = named {
            return self.bot(entrant);
        }
        let mut bots = self.default_bots();
        bots.extend((self.catalogue.adviser)(&self.game).map(Entrant::unlabelled));
        let is_refusal = |error: &Error| error.kind() == ErrorKind::Unsupported;
        let mut prepared = bots.iter().rev().map(|bot| self.bot(bot));
        let found = prepared.find(|bot| !bot.as_ref().is_err_and(is_refusal));
        let none = format!("{} has no quick bot; name a --bot", excerpt(&self.name));
        found.unwrap_or(Err(Error::new(none)))
    }

    /// Prepares a hider on its own, and returns it with its canonical entrant.
    pub fn hider(&self, entrant: &Entrant) -> Result<(Entrant, PreparedHider<G>)> {
        let prepared = self.unblamed_hider(entrant);
        prepared.map_err(|error| self.blame(entrant, error))
    }

    fn unblamed_hider(&self, entrant: &Entrant) -> Result<(Entrant, PreparedHider<G>)> {
        if entrant.outside.is_none() {
            let hider = self.patiently(entrant, || self.built_in_hider(&entrant.spec))?;
            let canonical = Entrant::labelled(&entrant.label, &hider.profile.spec);
            return Ok((canonical, hider));
        }
        let started = self.start(entrant)?;
        self.outside_hider(&started).map(|hider| (started.0, hider))
    }

    pub fn built_in_hider(&self, spec: &str) -> Result<PreparedHider<G>> {
        self.catalogue.hider(&self.game, &spec.parse()?)
    }

    /// An outside bot that could not be started, and so forfeits every hunt with that `error`.
    pub(super) fn unstarted_bot(&self, entrant: &Entrant, error: Error) -> Result<PreparedBot<G>> {
        let entrant = program::unstarted(entrant)?;
        Ok(PreparedBot {
            seeker: self.program_as(&entrant, Arc::new(Unstarted(error)) as _),
            hider: self.built_in_hider(UNIFORM)?,
            hider_name: UNIFORM.to_owned(),
            greeting: None,
            entrant,
        })
    }

    /// The same for a hider.
    pub(super) fn unstarted_hider(
        &self,
        entrant: &Entrant,
        error: Error,
    ) -> Result<(Entrant, PreparedHider<G>)> {
        let entrant = program::unstarted(entrant)?;
        let hider = self.program_as(&entrant, Arc::new(Unstarted(error)) as _);
        Ok((entrant, hider))
    }

    /// The program `entrant` as the seeker or the hider that `prototype` is.
    fn program_as<T: ?Sized>(&self, entrant: &Entrant, prototype: Arc<T>) -> Prepared<T> {
        let profile = program::profile(entrant, self.host.is_fair);
        Prepared { profile, prototype }
    }

    /// The same, with what its greeting says of its cost.
    fn started_as<T: ?Sized>(
        &self,
        (entrant, program, _): &Started<G>,
        prototype: Arc<T>,
    ) -> Prepared<T> {
        let mut prepared = self.program_as(entrant, prototype);
        prepared.profile.is_costly = program.greeting.costly;
        prepared.profile.concurrency = program.greeting.concurrency;
        prepared
    }

    fn built_in_bot(&self, entrant: &Entrant) -> Result<PreparedBot<G>> {
        let (seeker, hider_spec) = self.catalogue.seeker(&self.game, &entrant.spec.parse()?)?;
        let hider = self.catalogue.hider(&self.game, &hider_spec)?;
        let mut spec: Spec = seeker.profile.spec.parse()?;
        if entrant.hider_program.is_none() {
            spec.pairs
                .push(("hider".into(), hider.profile.spec.clone()));
        }
        spec.pairs.sort();
        // A recorded bot's own hider goes by its label, as a program's does.
        let hider_name = match hider.profile.is_outside && hider_spec.name == spec.name {
            true => self.own_hider_name(&entrant.label),
            false => hider_spec.to_string(),
        };
        Ok(PreparedBot {
            entrant: Entrant::labelled(&entrant.label, &spec.to_string()),
            seeker,
            hider,
            hider_name,
            greeting: None,
        })
    }

    /// The bot that a program makes: it hides as its `settings` say, else for itself if it can.
    fn outside_bot(&self, entrant: &Entrant, settings: &OutsideSettings) -> Result<PreparedBot<G>> {
        let started = self.start(entrant)?;
        let (entrant, program, codec) = &started;
        if !program.greeting.seeks && !self.is_examined {
            return Err(Error::unsupported(
                "it only hides; name it with --hider, or as a bot's hider, as in \
                 'density:hider=exec:python3 my_hider.py'",
            ));
        }
        let (hider, hider_name) = if settings.hider.is_none() && program.greeting.hides {
            let name = self.own_hider_name(&entrant.label);
            (self.outside_hider(&started)?, name)
        } else {
            let name = settings.hider.as_deref().unwrap_or(UNIFORM);
            (self.built_in_hider(name)?, name.to_owned())
        };
        let player = OutsidePlayer::new(program, codec, Role::Seeker);
        let mut seeker: PreparedSeeker<G> = self.started_as(&started, Arc::new(player) as _);
        seeker.profile.watches_rival = program.greeting.watches_rival;
        Ok(PreparedBot {
            entrant: entrant.clone(),
            seeker,
            hider,
            hider_name,
            greeting: Some(program.greeting.clone()),
        })
    }

    fn start(&self, entrant: &Entrant) -> Result<Started<G>> {
        let entrant = &secrets::restored(entrant)?;
        let mut codec = Codec::new(&self.game, &self.spec);
        let secrets = entrant.settings().secrets;
        let launcher = Launcher {
            host: &self.host,
            monitor: &self.monitor,
            entrant,
            log: self.host.logs.open(&self.name, &entrant.label, secrets),
        };
        let program = launcher.start(&|params| codec.hello(params, self.host.series));
        let program = program.map_err(|error| launcher.log.discreet(&error));
        // A wait that was cut short is no fault of the bot's.
        let program = self.monitor.cancel.check().and(program)?;
        codec.is_for_watcher = program.greeting.watches_rival;
        codec.is_for_costly = program.greeting.costly;
        let mut entrant = program::canonical(entrant, program.greeting.version.clone())?;
        // Its time decides no game, so a paused run may go on with more.
        for settings in entrant
            .outside
            .iter_mut()
            .filter(|_| program.greeting.costly)
        {
            settings.limits.move_time = None;
        }
        Ok((entrant, program, Arc::new(codec)))
    }

    /// A bot's own hider goes by the bot's `label`, unless that could name a built-in one.
    fn own_hider_name(&self, label: &str) -> String {
        let stem = label.split(':').next().unwrap_or_default();
        match self.catalogue.infos().any(|s| s.is(Role::Hider, stem)) {
            true => format!("{label} (own)"),
            false => label.to_owned(),
        }
    }

    pub fn blame(&self, entrant: &Entrant, error: Error) -> Error {
        if self.is_examined {
            return error;
        }
        let (label, game) = (excerpt(&entrant.label), excerpt(&self.name));
        error.within(format_args!("`{label}` in {game}"))
    }

    fn outside_hider(&self, started: &Started<G>) -> Result<PreparedHider<G>> {
        let (_, program, codec) = started;
        if !program.greeting.hides {
            return Err(Error::unsupported(
                "it does not hide; a hider answers `hello` with \"hides\":true",
            ));
        }
        let player = OutsidePlayer::new(program, codec, Role::Hider);
        Ok(self.started_as(started, Arc::new(player) as _))
    }
}
