//! What a game is able to do, for code that does not know its types.

use fogbench_games::{Error, Game, Result, SavedGame, StrategyInfo};

use super::adviser::{AnyAdviser, TextAdviser};
use super::listed::is_listed;
use super::prepare::bots::ConfiguredGame;
use super::prepare::field::{self, PreparedGame};
use super::replay::rerun::Rerun;
use super::replay::saved;
use super::replay::story::{Output, Part};
use super::request::Request;
use super::study::context::{Context, Studied, only};
use super::study::{analyse, exploit, exploit_hider};
use super::text_match::{self, AnyMatch, Seating};
use crate::outside::{AnyServer, Codec, Logs, Server};
use crate::run::{TextHider, text_hider};
use crate::store::tables::studies::{HiderWorth, MoveLosses, WorstBoards};
use crate::store::{Entrant, StoredRound};

/// A [`ConfiguredGame`] of any type. Every command is built from these abilities.
pub(crate) trait AnyGame {
    fn strategies(&self) -> Vec<&StrategyInfo>;
    /// No hunt can take more.
    fn most_shots(&self) -> usize;
    /// Lets the frozen seekers be entered.
    fn admit_frozen(&mut self);
    /// Readies it for a check of one bot, whose messages are remembered in the logs that it returns.
    fn examine(&mut self, is_wary: bool) -> Logs;
    /// The number of legal boards.
    fn count(&self) -> Result<u128>;
    /// Bots and hiders, ready for rounds or single hunts.
    fn prepare(&self, request: &Request) -> Result<PreparedGame>;
    /// A hider alone.
    fn hider(&self, entrant: &Entrant) -> Result<TextHider<'_>>;
    /// A bot that answers the protocol.
    fn server(&self, entrant: &Entrant, series: Option<u32>) -> Result<Box<dyn AnyServer>>;
    /// A hunt whose answers are given as text, with a bot's advice; by default the adviser's.
    fn adviser(&self, bot: Option<&Entrant>, seed: u64) -> Result<Box<dyn AnyAdviser>>;
    /// A match between a bot and moves that are given as text.
    fn text_match(&self, seating: &Seating<'_>) -> Result<Box<dyn AnyMatch + '_>>;
    /// A picture of such a match that was saved.
    fn show_saved(&self, saved: &SavedGame, output: Output) -> Result<String>;
    /// A picture of a `part` of a stored round.
    fn show(&self, round: StoredRound<'_>, part: Part, output: Output) -> Result<String>;
    /// The boards on which the one bot of `request` does worst.
    fn exploit(&self, request: &Request) -> Result<Studied<WorstBoards>>;
    /// What knowing its one hider is worth to that bot, or else to the game's own seeker for that.
    fn exploit_hider(&self, request: &Request) -> Result<Studied<HiderWorth>>;
    /// The shots that the moves of that bot lose.
    fn analyse(&self, request: &Request) -> Result<Studied<MoveLosses>>;
    /// Refuses that bot if it does better on a board that it has seen.
    fn check_forgets(&self, request: &Request) -> Result<()>;
}

impl<G: Game> AnyGame for ConfiguredGame<G> {
    fn strategies(&self) -> Vec<&StrategyInfo> {
        self.catalogue.infos().collect()
    }

    fn most_shots(&self) -> usize {
        self.game.shots().len()
    }

    fn admit_frozen(&mut self) {
        let catalogue = &mut self.catalogue;
        catalogue.strategies.append(&mut catalogue.frozen);
    }

    fn examine(&mut self, is_wary: bool) -> Logs {
        (self.host.logs, self.is_examined) = (Logs::traced(), true);
        self.host.is_wary = is_wary;
        self.host.logs.clone()
    }

    fn count(&self) -> Result<u128> {
        let counting = self.game.extras().counting;
        let counting = counting.ok_or_else(|| Error::new("this game cannot count its boards"))?;
        counting.count()
    }

    fn prepare(&self, request: &Request) -> Result<PreparedGame> {
        field::prepare(self, request)
    }

    fn hider(&self, entrant: &Entrant) -> Result<TextHider<'_>> {
        let (_, hider) = ConfiguredGame::hider(self, entrant)?;
        Ok(text_hider(&self.game, &hider))
    }

    fn server(&self, entrant: &Entrant, series: Option<u32>) -> Result<Box<dyn AnyServer>> {
        let (bot, codec) = (self.bot(entrant)?, Codec::new(&self.game, &self.spec));
        let server = Server::new(&entrant.label, codec, &bot.seeker, &bot.hider, series);
        Ok(Box::new(server))
    }

    fn adviser(&self, bot: Option<&Entrant>, seed: u64) -> Result<Box<dyn AnyAdviser>> {
        Ok(Box::new(TextAdviser::new(self, bot, seed)?))
    }

    fn text_match(&self, seating: &Seating<'_>) -> Result<Box<dyn AnyMatch + '_>> {
        text_match::start(self, seating)
    }

    fn show_saved(&self, game: &SavedGame, output: Output) -> Result<String> {
        saved::show(&self.game, game, output)
    }

    fn show(&self, round: StoredRound<'_>, part: Part, output: Output) -> Result<String> {
        Rerun { game: self, round }.show(part, output)
    }

    fn exploit(&self, request: &Request) -> Result<Studied<WorstBoards>> {
        exploit::run(Context::new(self, request))
    }

    fn exploit_hider(&self, request: &Request) -> Result<Studied<HiderWorth>> {
        exploit_hider::run(Context::new(self, request))
    }

    fn analyse(&self, request: &Request) -> Result<Studied<MoveLosses>> {
        analyse::run(Context::new(self, request))
    }

    fn check_forgets(&self, request: &Request) -> Result<()> {
        let context = Context::new(self, request);
        let bot = context.game.bot(&only(&context.asked.bots, "bot")?)?;
        // A short list is soon known, after which a second hunt shows no gain.
        let hider = context.asked.hiders.first();
        context.check_forgets(&bot, hider.filter(|hider| !is_listed(&hider.spec)))
    }
}
