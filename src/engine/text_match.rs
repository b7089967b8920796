//! A match between a bot and a person, whose moves come as text.

use std::path::Path;

use fogbench_games::written::{self, moves};
use fogbench_games::{
    DEFAULT_SEED, ErrorKind, Finish, Game, HiderInstance, HuntText, Match, Move, PERSON,
    PersonSeeds, Result, SavedGame, Seat, SeekerInstance, Stream, bail, excerpt,
};

use super::adviser::{AnyAdviser, TextAdviser};
use super::prepare::bots::ConfiguredGame;
use crate::report::drawing;
use crate::store::Entrant;
use crate::store::files::text_file;

/// Who plays, and on what. What is `None` is the game's adviser, or is drawn from the seed.
pub(crate) struct Seating<'a> {
    pub bot: Option<Entrant>,
    /// The person's board, as text or the path of a file.
    pub board: Option<&'a str>,
    pub person: Option<Seat>,
    pub seed: u64,
}

/// What a person is told before the first move.
#[derive(Clone)]
pub(crate) struct Briefing {
    pub bot: String,
    pub person: Seat,
    /// The game's canonical spec.
    pub rules: String,
    pub example_shot: Option<String>,
    /// How to read the answers, where that is not plain.
    pub legend: Option<String>,
    /// The person's own board, if the game has claims.
    pub example_claim: Option<String>,
    /// The rows of a claim, if it can be typed a row at a time.
    pub claim_rows: Option<usize>,
}

/// A [`Match`] of any game between a bot and a person.
pub(crate) trait AnyMatch {
    fn briefing(&self) -> &Briefing;
    fn mover(&self) -> Option<Seat>;
    fn hunt(&self, seat: Seat) -> HuntText;
    /// Has the bot make its move. If it asks for a pause, that is the error, and nothing is lost.
    fn step(&mut self) -> Result<()>;
    /// Makes the person's move and returns what to echo, or refuses it and changes nothing.
    fn play(&mut self, line: &str) -> Result<Vec<String>>;
    /// The number of rows on a `line` of a claim.
    fn rows_in(&self, line: &str) -> Result<usize>;
    /// The match so far.
    fn saved(&self) -> SavedGame;
    /// Advice on the person's next move.
    fn hint(&mut self) -> Result<String>;
    /// The person's shots beside the person's own board.
    fn drawing(&self) -> String;
    /// Ends the match, decided or not, and draws both boards in plain view.
    fn leave(&mut self) -> String;
}

struct TextMatch<'a, G: Game> {
    game: &'a ConfiguredGame<G>,
    briefing: Briefing,
    seed: u64,
    play: Match<G>,
    seeker: SeekerInstance<G>,
    /// Prepared at the first hint.
    adviser: Option<TextAdviser<G>>,
}

pub(super) fn start<'a, G: Game>(
    game: &'a ConfiguredGame<G>,
    seating: &Seating<'_>,
) -> Result<Box<dyn AnyMatch + 'a>> {
    let (rules, seeds) = (&game.game, PersonSeeds::of(seating.seed));
    let own = match seating.board {
        Some(board) => read_board(rules, board).map_err(|error| error.within("--board"))?,
        None => rules.draw(&mut Stream::new(seeds.board))?,
    };
    let bot = game.bot_or_adviser(seating.bot.as_ref())?;
    let hidden = HiderInstance::new(&bot.hider).hide(rules, seeds.bot.hider);
    let place = format!("`{}` made no board", excerpt(&bot.entrant.label));
    let person = seating.person.unwrap_or(seeds.lot);
    let mut targets = [hidden.map_err(|error| error.broke(place))?, own.clone()];
    targets.rotate_left(person as usize);
    let mut play = Match::with_targets(rules, targets);
    let mut seeker = SeekerInstance::new(&bot.seeker);
    play.seat(person.other(), &mut seeker, seeds.bot.seeker);
    let has_claims = play.view(person).check_claim(&own).is_ok();
    let grid = rules.extras().picture;
    let briefing = Briefing {
        bot: bot.entrant.label,
        person,
        rules: game.spec.to_string(),
        example_shot: rules.shots().first().map(ToString::to_string),
        legend: grid.and_then(|grid| grid.legend()),
        example_claim: has_claims.then(|| own.to_string()),
        claim_rows: grid.filter(|_| has_claims).map(|grid| grid.size().height()),
    };
    Ok(Box::new(TextMatch {
        game,
        briefing,
        seed: seating.seed,
        play,
        seeker,
        adviser: None,
    }))
}

/// Reads a board that is given as text, or as a file.
fn read_board<G: Game>(game: &G, argument: &str) -> Result<G::Board> {
    let path = Path::new(argument);
    if !path.is_file() {
        let place = format!("`{}` is no file, and no board", excerpt(argument));
        return written::read_board(game, argument).map_err(|e| e.within(place));
    }
    match &text_file::read_boards(game, path)?[..] {
        [board] => Ok(board.clone()),
        boards => bail!("{} holds {} boards; keep one", path.display(), boards.len()),
    }
}

impl<G: Game> AnyMatch for TextMatch<'_, G> {
    fn briefing(&self) -> &Briefing {
        &self.briefing
    }

    fn mover(&self) -> Option<Seat> {
        self.play.mover()
    }

    fn hunt(&self, seat: Seat) -> HuntText {
        self.play.hunt(seat).text()
    }

    fn step(&mut self) -> Result<()> {
        let mut after = self.play.clone();
        after.step(&mut self.seeker);
        let finish = after.finish(self.briefing.person.other());
        match finish.and_then(Finish::failure) {
            Some(pause) if pause.kind() == ErrorKind::Shortage => return Err(pause.clone()),
            _ => self.play = after,
        }
        Ok(())
    }

    fn play(&mut self, line: &str) -> Result<Vec<String>> {
        let rules = &self.game.game;
        let choice = match (moves::claimed(line), &self.briefing.example_claim) {
            (Some(board), Some(_)) => Move::claim(written::read_board(rules, board)?),
            (Some(_), None) => bail!("this game has no claims, only shots"),
            (None, _) => Move::Shot(rules.parse_shot(line)?),
        };
        let echoes = moves::echoes(rules, line, &[]);
        self.play.play(choice).map(|()| echoes)
    }

    fn rows_in(&self, line: &str) -> Result<usize> {
        let grid = self.game.game.extras().picture;
        grid.map_or(Ok(1), |grid| written::rows_typed(line, grid.size()))
    }

    fn saved(&self) -> SavedGame {
        let Briefing {
            person, bot, rules, ..
        } = &self.briefing;
        let name = |seat: Seat| if seat == *person { PERSON } else { bot };
        let hunt = |seat| self.play.hunt(seat).named(name(seat), name(seat.other()));
        SavedGame::new(&self.game.name, rules, self.seed, &Seat::BOTH.map(hunt))
    }

    fn hint(&mut self) -> Result<String> {
        let adviser = match &mut self.adviser {
            Some(adviser) => adviser,
            none => none.insert(TextAdviser::new(self.game, None, DEFAULT_SEED)?),
        };
        adviser.adviser.view = self.play.view(self.briefing.person).clone();
        let (text, chosen) = adviser.advise();
        chosen.map(|()| text)
    }

    fn drawing(&self) -> String {
        let turns = self.play.view(self.briefing.person).turns();
        let shots = drawing::answers(&self.game.game, "Your shots", turns);
        let salvo = self.play.place_in_salvo();
        let salvo = salvo.map(|(shot, all)| format!("\nShot {shot} of {all} in this salvo."));
        self.beside_own_board(shots, false) + &salvo.unwrap_or_default()
    }

    fn leave(&mut self) -> String {
        let person = self.briefing.person;
        self.play.unseat(person.other(), &mut self.seeker);
        let (board, turns) = (self.play.target(person), self.play.view(person).turns());
        let target = drawing::board(&self.game.game, "The rival's board", board, turns);
        self.beside_own_board(target, true)
    }
}

impl<G: Game> TextMatch<'_, G> {
    fn beside_own_board(&self, target: String, is_shown: bool) -> String {
        let (rules, bot) = (&self.game.game, self.briefing.person.other());
        let [theirs, mine] = [bot, bot.other()].map(|seat| self.play.view(seat).turns());
        let own = drawing::board(rules, "Your board", self.play.target(bot), theirs);
        let key = match is_shown {
            true => drawing::key(rules, &[theirs, mine].concat(), &[]),
            false => drawing::key(rules, theirs, mine),
        };
        drawing::side_by_side([target, own]) + &key
    }
}
