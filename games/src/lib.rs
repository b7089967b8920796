//! The games of [fogbench](https://docs.rs/fogbench): their rules, the traits for strategies, the
//! referee, and the reasoning that bots stand on. Depend on `fogbench`, which has all of this.
//!
//! It uses no files, processes, clock or threads, so it also builds for WebAssembly.

pub mod battleship;
mod bits;
mod chance;
mod cpu;
mod error;
mod format;
pub mod lap;
mod learning;
mod limits;
mod play;
mod review;
mod rules;
mod solving;
mod strategy;
mod sync;
#[doc(hidden)]
pub mod written;

pub use chance::stream::Stream;
pub use error::{Error, ErrorKind, Result};
pub use play::contract::check_contract;
pub use play::matches::{Match, Seat};
pub use play::referee::hunt;
pub use review::reasoner::Reasoner;
pub use rules::ending::Ending;
pub use rules::game::Game;
pub use rules::grid::{Cell, Size};
pub use rules::picture::Outlook;
pub use rules::setting::{Options, Setting};
pub use rules::view::{Move, Rival, Turn, View};
pub use strategy::boxed::{BoxedHider, BoxedSeeker};
pub use strategy::declaration::Strategy;
pub use strategy::player::Player;
pub use strategy::roles::{Hider, Seeker};

// For fogbench's other crates alone. These may change in any release.
#[doc(hidden)]
pub use {
    chance::seeds::{DEFAULT_SEED, PersonSeeds, RoundSeeds, SeedKey, Seeds},
    chance::{head_start::HeadStart, lottery::Lottery},
    error::{Flaw, excerpt, printable},
    format::{FORMAT, check_format},
    limits::SPEC_BYTES,
    play::hunt::{Hunt, HuntText, Remark, Usage},
    play::matches::Verdict,
    play::order::{Initiative, Order, mark_of, order_of_moves},
    play::saved::{PERSON, SavedGame},
    play::series::{Side, SideSeeds},
    play::{contract, referee},
    review::advice::{Advice, Adviser},
    review::losses::{Decision, Reviewer, Sample},
    rules::counting::{Codebook, Coded, Counting},
    rules::ending::{Finish, Outcome, cost, unsolved_cost},
    rules::extras::{Extras, Wire},
    rules::game::GameInfo,
    rules::grid::column_letter,
    rules::picture::{Analyst, Content, Effort, Mark, Picture, Tile, whole_percent},
    rules::spec::{LISTED, LISTED_FILE, Spec, split_outside_parentheses},
    rules::study::{Bits, Phase, Study},
    solving::equilibrium::MOST_BOARDS,
    strategy::boxed::AnySeeker,
    strategy::catalogue::{
        Catalogue, Prepared, PreparedHider, PreparedSeeker, Profile, Reference, common_settings,
    },
    strategy::declaration::{StrategyInfo, UNIFORM},
    strategy::instance::{HiderInstance, SeekerInstance},
    strategy::panics::{self, guard},
    strategy::player::{Learning, Memory},
    strategy::roles::Role,
    sync::lock,
};
