//! The public Rust items. Nothing here runs: a removed or changed item fails to compile.

#![allow(dead_code, clippy::type_complexity)]

use std::ffi::OsString;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, RangeInclusive, Sub, SubAssign,
};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::str::FromStr;

use fogbench::{
    App, Cell, Ending, Error, Game, Hider, Move, Options, Result, Rival, Seeker, Setting, Size,
    Strategy, Stream, Turn, View,
};

/// Each item has the type after its colon.
macro_rules! typed {
    ($($item:path: $type:ty;)*) => { $(let _: $type = $item;)* };
}

/// Each type meets the bounds after its colon.
macro_rules! bounded {
    ($(($($type:ty),*): {$($bounds:tt)*})*) => {$({
        fn check<T: $($bounds)*>() {}
        $(check::<$type>();)*
    })*};
}

trait Shared: Clone + Send + Sync + Unpin + 'static {}
impl<T: Clone + Send + Sync + Unpin + 'static> Shared for T {}

trait Data: Shared + Debug + UnwindSafe + RefUnwindSafe {}
impl<T: Shared + Debug + UnwindSafe + RefUnwindSafe> Data for T {}

trait Value: Data + Copy + Eq + Hash + Display {}
impl<T: Data + Copy + Eq + Hash + Display> Value for T {}

/// A game, seeker and hider from another crate, with only the required members. Its types meet
/// only the bounds that the release asks for.
#[derive(Clone)]
struct Least;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Part;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Whole;

#[derive(Clone, Default)]
struct Memory;

impl Display for Part {
    fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result {
        Ok(())
    }
}

impl Display for Whole {
    fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result {
        Ok(())
    }
}

impl Game for Least {
    const NAME: &'static str = "least";
    const SUMMARY: &'static str = "";

    type Board = Whole;
    type Shot = Part;
    type Answer = Part;
    type Notes = Memory;

    fn from_options(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn draw(&self, _: &mut Stream) -> Result<Whole> {
        Ok(Whole)
    }

    fn check_board(&self, _: &Whole) -> Result<()> {
        Ok(())
    }

    fn shots(&self) -> &[Part] {
        &[Part]
    }

    fn answer(&self, _: &Whole, _: Part, _: &Memory) -> Part {
        Part
    }

    fn parse_board(&self, _: &str) -> Result<Whole> {
        Ok(Whole)
    }

    fn parse_answer(&self, _: &str) -> Result<Part> {
        Ok(Part)
    }
}

impl<G: Game> Seeker<G> for Least {
    fn choose(&mut self, _: &View<G>, _: &mut Stream) -> Result<Move<G>> {
        Err(Error::new(""))
    }
}

impl<G: Game> Hider<G> for Least {
    fn hide(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board> {
        game.draw(stream)
    }
}

fn traits<G: Game, S: Seeker<G>, H: Hider<G>>() {
    bounded! {
        (G, S, H): { Clone + Send + Sync + 'static }
        (G::Board): { Clone + Eq + Hash + Debug + Display + Send + Sync }
        (G::Shot, G::Answer): { Copy + Eq + Hash + Debug + Display + Send + Sync }
        (G::Notes): { Clone + Default + Send + Sync }
    }
    typed! {
        G::NAME: &'static str;
        G::SUMMARY: &'static str;
        G::DRAW_VERSION: u32;
        G::settings: fn() -> Vec<Setting>;
        G::presets: fn() -> Vec<(&'static str, &'static str)>;
        G::from_options: fn(&Options) -> Result<G>;
        G::from_spec: fn(&str) -> Result<G>;
        G::draw: fn(&G, &mut Stream) -> Result<G::Board>;
        G::check_board: fn(&G, &G::Board) -> Result<()>;
        G::shots: fn(&G) -> &[G::Shot];
        G::shot_index: fn(&G, G::Shot) -> Option<usize>;
        G::answer: fn(&G, &G::Board, G::Shot, &G::Notes) -> G::Answer;
        G::note: fn(&G, &mut G::Notes, G::Shot, G::Answer);
        G::is_solved: fn(&G, &View<G>) -> bool;
        G::judge_claim: fn(&G, &G::Board, &G::Board) -> Option<bool>;
        G::parse_board: fn(&G, &str) -> Result<G::Board>;
        G::parse_shot: fn(&G, &str) -> Result<G::Shot>;
        G::parse_answer: fn(&G, &str) -> Result<G::Answer>;
        S::begin: fn(&mut S);
        S::choose: fn(&mut S, &View<G>, &mut Stream) -> Result<Move<G>>;
        S::end: fn(&mut S, &View<G>, Ending);
        H::hide: fn(&mut H, &G, &mut Stream) -> Result<G::Board>;
        fogbench::hunt::<G>: fn(&G, &mut S, &G::Board, &mut Stream) -> Result<(Ending, View<G>)>;
    }
}

/// Stored runs of a game from another crate name the default.
const _: () = assert!(Least::DRAW_VERSION == 1);

fn views<G: Game>(view: &View<G>, turn: Turn<G>) {
    bounded! {
        (View<G>): { Clone + Debug + Send + Sync }
        (Rival<G>): { Clone + Send + Sync }
        (Move<G>): { Clone + Debug + Display + Send + Sync }
        (Turn<G>): { Copy + Eq + Debug + Display + Send + Sync }
        (View<Least>, Move<Least>, Turn<Least>): { Data }
        (Rival<Least>): { Shared + UnwindSafe + RefUnwindSafe }
        (Ending): { Value }
    }
    typed! {
        View::new: fn(&G) -> View<G>;
        View::game: fn(&View<G>) -> &G;
        View::turns: fn(&View<G>) -> &[Turn<G>];
        View::notes: fn(&View<G>) -> &G::Notes;
        View::is_open: fn(&View<G>, G::Shot) -> bool;
        View::random_shot: fn(&View<G>, &mut Stream) -> Option<G::Shot>;
        View::rival: fn(&View<G>) -> Option<&Rival<G>>;
        View::record: fn(&mut View<G>, G::Shot, G::Answer) -> Result<()>;
        View::meet_rival: fn(&mut View<G>, G::Board, bool);
        View::record_rival: fn(&mut View<G>, G::Shot, G::Answer) -> Result<()>;
        Rival::own_board: fn(&Rival<G>) -> &G::Board;
        Rival::i_start: fn(&Rival<G>) -> bool;
        Rival::view: fn(&Rival<G>) -> &View<G>;
        Move::Shot: fn(G::Shot) -> Move<G>;
        Move::Claim: fn(Box<G::Board>) -> Move<G>;
        Move::claim: fn(G::Board) -> Move<G>;
    }
    let _: &(dyn Iterator<Item = G::Shot> + Send + Sync) = &view.open_shots();
    let _: (G::Shot, G::Answer) = (turn.shot, turn.answer);
    use Ending::{Forfeit, Solved, Unfinished, WrongClaim};
    let _: [Ending; 4] = [Solved, WrongClaim, Forfeit, Unfinished];
}

fn strategies<G: Game, S: Seeker<G>, H: Hider<G>, T: Display, U: FromStr, B, C, P>()
where
    B: Fn(&G, &Options) -> Result<S> + Send + Sync + 'static,
    C: Fn(&G, &Options) -> Result<H> + Send + Sync + 'static,
    P: Fn(&str) -> Result<T> + Send + Sync + 'static,
{
    type Word = &'static str;
    bounded! {
        (Strategy<Least>, Setting): { Shared + Debug }
        (Strategy<G>): { Clone + Debug + Send + Sync }
        (Options): { Data + Eq }
    }
    typed! {
        Strategy::seeker::<S>: fn(Word, Word, B) -> Strategy<G>;
        Strategy::hider::<H>: fn(Word, Word, C) -> Strategy<G>;
        Strategy::setting: fn(Strategy<G>, Setting) -> Strategy<G>;
        Strategy::slow: fn(Strategy<G>) -> Strategy<G>;
        Strategy::watches_rival: fn(Strategy<G>) -> Strategy<G>;
        Setting::choice: fn(Word, Word, &[Word]) -> Setting;
        Setting::whole: fn(Word, Word, RangeInclusive<u64>, u64) -> Setting;
        Setting::number: fn(Word, Word, RangeInclusive<f64>, f64) -> Setting;
        Setting::custom::<T>: fn(Word, Word, &str, &str, P) -> Setting;
        Options::get::<U>: fn(&Options, &str) -> Result<U>;
    }
}

fn app<G: Game, A: IntoIterator<Item: Into<OsString>>, M: Into<String>>() {
    bounded! {
        (App): { Default + Debug + Unpin + 'static }
        (Error): { Data + Eq + std::error::Error }
    }
    typed! {
        App::new: fn() -> App;
        App::with::<G>: fn(App, Strategy<G>) -> App;
        App::run: fn(App) -> ExitCode;
        App::run_with: fn(App, A) -> ExitCode;
        Error::new: fn(M) -> Error;
        Error::unsupported: fn(M) -> Error;
    }
    let _: std::result::Result<u8, Error> = Result::<u8>::Ok(0);
    let _: std::result::Result<u8, ()> = Result::<u8, ()>::Ok(0);
}

fn streams<T>() {
    bounded! { (Stream): { Data } }
    typed! {
        Stream::new: fn(u64) -> Stream;
        Stream::bits: fn(&mut Stream) -> u64;
        Stream::below: fn(&mut Stream, usize) -> usize;
        Stream::fraction: fn(&mut Stream) -> f64;
        Stream::pick::<T>: for<'a> fn(&mut Stream, &'a [T]) -> Option<&'a T>;
        Stream::shuffle::<T>: fn(&mut Stream, &mut [T]);
    }
}

fn lists<T>(_: impl Iterator<Item = T> + Clone + Send + Sync) {}

const fn grid(size: Size) -> [usize; 5] {
    let cell = Cell::new(0usize, 0usize);
    [size.width(), size.height(), size.area(), cell.x(), cell.y()]
}

fn cells(size: Size) {
    bounded! {
        (Size): { Value }
        (Cell): { Value + Ord + FromStr<Err = Error> }
    }
    typed! { Size::index_of: fn(Size, Cell) -> Option<usize>; }
    lists::<Cell>(size.cells());
}

fn battleship<I: IntoIterator<Item = fogbench::battleship::Cells>>() {
    use fogbench::battleship::{
        Answer, Battleship, Board, Cells, Chances, Chart, Lookahead, Notes, Posterior, Shape, Sunk,
        Touch,
    };
    type Seen = View<Battleship>;
    bounded! {
        (Battleship): { Data + Game<Board = Board, Shot = Cell, Answer = Answer, Notes = Notes> }
        (Chart, Chances, Lookahead, Posterior, Seen): { Data }
        (Answer): { Value }
        (Shape, Sunk, Touch): { Value + FromStr<Err = Error> }
        (Notes): { Data + Default + Eq }
        (Board): { Data + Eq + Hash + Display }
        (Cells): { Data + Copy + Default + Ord + Hash + FromIterator<Cell> }
        (Cells): { BitOr<Output = T> + BitAnd<Output = T> + BitXor<Output = T> + Sub<Output = T> }
        (Cells): { BitOrAssign + BitAndAssign + BitXorAssign + SubAssign + Sized }
    }
    typed! {
        Battleship::size: fn(&Battleship) -> Size;
        Battleship::fleet: fn(&Battleship) -> &[usize];
        Battleship::touch: fn(&Battleship) -> Touch;
        Battleship::shape: fn(&Battleship) -> Shape;
        Battleship::sunk: fn(&Battleship) -> Sunk;
        Battleship::cells: fn(&Battleship) -> Cells;
        Battleship::placements: fn(&Battleship, usize) -> &[Cells];
        Battleship::berth: fn(&Battleship, Cells) -> Cells;
        Answer::Sunk: fn(Option<u8>) -> Answer;
        Notes::fired: fn(&Notes) -> Cells;
        Notes::misses: fn(&Notes) -> Cells;
        Notes::hits: fn(&Notes) -> Cells;
        Notes::sinkings: fn(&Notes) -> Cells;
        Notes::ships_sunk: fn(&Notes) -> usize;
        Board::new: fn(Size, I) -> Board;
        Board::occupied: fn(&Board) -> Cells;
        Cells::EMPTY: Cells;
        Cells::of: fn(Cell) -> Cells;
        Cells::contains: fn(&Cells, Cell) -> bool;
        Cells::is_empty: fn(Cells) -> bool;
        Cells::len: fn(Cells) -> usize;
        Cells::meets: fn(Cells, Cells) -> bool;
        Cells::is_within: fn(Cells, Cells) -> bool;
        Cells::first: fn(Cells) -> Option<Cell>;
        Cells::pick: fn(Cells, &mut Stream) -> Option<Cell>;
        Chart::new: fn(&Battleship) -> Chart;
        Chart::reset: fn(&mut Chart);
        Chart::update: fn(&mut Chart, &Seen);
        Chart::open: fn(&Chart) -> Cells;
        Chart::wrecks: fn(&Chart) -> Cells;
        Chart::wounded: fn(&Chart) -> Cells;
        Chart::roomy: fn(&Chart) -> Cells;
        Chart::leads: fn(&Chart) -> Cells;
        Chart::densest: fn(&Chart, Cells) -> Cells;
        Chart::sheltered: fn(&Chart) -> Cells;
        Chart::densest_leads: fn(&Chart) -> Cells;
        Chances::of: fn(&Chances, Cell) -> f64;
        Chances::layouts: fn(&Chances) -> Option<u128>;
        Chances::layouts_with: fn(&Chances, Cell) -> Option<u128>;
        Lookahead::new: fn(&Battleship, usize) -> Lookahead;
        Lookahead::best_shot: fn(&mut Lookahead, &Seen, &mut Stream) -> Option<Cell>;
        Posterior::new: fn(&Battleship) -> Posterior;
        Posterior::chances: fn(&mut Posterior, &Seen, &mut Stream) -> Option<Chances>;
        Posterior::likeliest: fn(&mut Posterior, &Seen, &mut Stream) -> Option<Cell>;
    }
    let _ = |board: &Board, chart: &Chart, cells: Cells| {
        lists::<Cell>(cells.iter());
        lists::<Cells>(board.ships());
        let _: &dyn ExactSizeIterator<Item = Cells> = &board.ships();
        let _: &(dyn Iterator<Item = usize> + Send + Sync) = &chart.afloat();
    };
    // Users match it without a wildcard, so it cannot gain a variant.
    let _ = |(Answer::Miss | Answer::Hit | Answer::Sunk(_)): Answer| ();
    let _ = [Shape::Straight, Shape::Bent];
    let _ = [Sunk::Length, Sunk::Plain];
    let _ = [Touch::Any, Touch::Corners, Touch::None];
}

fn lap<F: FnMut(Cell) -> usize>() {
    use fogbench::lap::{
        Answer, Board, Candidates, Census, Claims, Lap, Plan, Prover, Solver, Split, Window,
    };
    type Seen = View<Lap>;
    bounded! {
        (Lap): { Data + Eq + Game<Board = Board, Shot = Window, Answer = Answer, Notes = ()> }
        (Candidates, Solver, Seen): { Data }
        (Prover): { Data + Default }
        (Census, Plan, Split): { Data + Copy + PartialEq }
        (Board): { Data + Eq + Hash + Display }
        (Answer, Window): { Value + Ord }
        (Claims): { Value }
    }
    typed! {
        Lap::size: fn(&Lap) -> Size;
        Lap::regions: fn(&Lap) -> usize;
        Lap::region_cells: fn(&Lap) -> usize;
        Lap::claims: fn(&Lap) -> Claims;
        Lap::board: fn(&Lap, F) -> Result<Board>;
        Lap::census: fn(&Lap) -> Result<Census>;
        Lap::draw_biased: fn(&Lap, i32, &mut Stream) -> Board;
        Board::region_at: fn(&Board, Cell) -> Option<usize>;
        Board::answer: fn(&Board, Window) -> Option<Answer>;
        Board::cut_edges: fn(&Board) -> usize;
        Board::shuffle_labels: fn(&mut Board, &mut Stream);
        Answer::new: fn(&[u8]) -> Result<Answer>;
        Answer::counts: fn(&Answer) -> &[u8];
        Window::cells: fn(Window) -> [Cell; 4];
        Candidates::list: fn(&Seen, usize) -> Option<Candidates>;
        Candidates::boards: fn(&Candidates) -> &[Board];
        Candidates::is_complete: fn(&Candidates) -> bool;
        Candidates::is_impossible: fn(&Candidates) -> bool;
        Candidates::after: fn(&Candidates, Window, Answer) -> Candidates;
        Candidates::chances: fn(&Candidates, Cell) -> Vec<f64>;
        Candidates::splits: fn(&Candidates) -> &[Split];
        Candidates::best_claim: fn(&Candidates) -> Option<(Board, f64)>;
        Candidates::final_claim: fn(&Candidates) -> Option<Board>;
        Candidates::greedy_shot: fn(&Candidates, &Seen) -> Result<Window>;
        Candidates::lattice_shot: fn(&Candidates, &Seen, f64) -> Result<Window>;
        Candidates::plan: fn(&Candidates, u64) -> Option<Plan>;
        Prover::final_claim: fn(&mut Prover, &Seen) -> Result<Option<Board>>;
        Solver::new: fn(&Lap) -> Solver;
        Solver::with_sizes: fn(&Lap, usize, usize) -> Solver;
        Solver::candidates: for<'a> fn(&'a mut Solver, &Seen) -> &'a Candidates;
    }
    const _: Cell = Window::new(Cell::new(0, 0)).top_left();
    let _ = |it: Split| -> (Window, f64, usize) { (it.window, it.entropy, it.answers) };
    let _ = |it: Census| -> (u128, f64) { (it.divisions, it.mean_cut_edges) };
    let _ = |it: Plan| -> (Window, f64) { (it.window, it.mean_shots) };
    let _ = [Claims::Fair, Claims::Exact];
}
