//! An opening book: the shots of a seeker without chance, remembered and shared between workers.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Arc, OnceLock};

use crate::battleship::rules::cells::{bit_of, cell_at};
use crate::battleship::{Answer, Battleship};
use crate::{Cell, Ending, Move, Result, Seeker, Stream, Turn, View};

/// The pages that are allocated together.
const CHUNK: usize = 1 << 10;

/// Makes a seeker that uses no chance quicker, by remembering its shots in the commonest openings.
///
/// The seeker's shot must follow from the view's turns alone, since it is not asked in a position
/// that the book knows. Nothing is remembered once a hunt's stream has been drawn from, or while
/// the view shows a rival. The book grows by a shot a hunt, to under 1 MB, and clones share it.
/// `bots/battleship/density.rs` shows its use: it prepares `OpeningBook::new(seeker)`.
#[derive(Clone)]
pub struct OpeningBook<S> {
    seeker: S,
    book: Arc<Book>,
    /// `None` once this hunt has left the book.
    bookmark: Option<Bookmark>,
}

impl<S: Seeker<Battleship>> OpeningBook<S> {
    /// `seeker` with an empty book.
    pub fn new(seeker: S) -> Self {
        Self {
            seeker,
            // Few enough pages to stay in the processor's cache.
            book: Book::new(1 << 15),
            bookmark: Some(Bookmark::default()),
        }
    }
}

impl<S: Seeker<Battleship>> Seeker<Battleship> for OpeningBook<S> {
    fn begin(&mut self) {
        self.bookmark = Some(Bookmark::default());
        self.seeker.begin();
    }

    #[inline(always)]
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        let Some(bookmark) = self.bookmark.take().filter(|_| view.rival().is_none()) else {
            return self.seeker.choose(view, stream);
        };
        match self.book.look_up(bookmark, view.turns()) {
            Ok((shot, bookmark)) => {
                self.bookmark = Some(bookmark);
                Ok(Move::Shot(shot))
            }
            Err(gap) => self.seeker.choose(view, stream).inspect(|choice| {
                if let (Some(gap), &Move::Shot(shot)) = (gap, choice)
                    && (view.is_open(shot) && !stream.was_used())
                {
                    self.book.write(gap, shot);
                }
            }),
        }
    }

    fn end(&mut self, view: &View<Battleship>, ending: Ending) {
        self.seeker.end(view, ending);
    }
}

/// The top of a decision tree. Pages are only ever added, so reading takes no lock.
pub(crate) struct Book {
    chunks: Box<[OnceLock<Chunk>]>,
    /// The number of the newest page. Page 0 is for the empty board.
    newest: AtomicU32,
}

type Chunk = Box<[Page; CHUNK]>;

/// Small and aligned, since waiting for memory is most of a look-up.
#[derive(Default)]
#[repr(align(16))]
struct Page {
    /// The shot's bit in the low byte, under the [`code`] of the answer that leads here.
    entry: AtomicU32,
    /// The numbers of three pages, or 0 for none: the one after a miss, the first of those after
    /// other answers, and one that follows another answer to the shot before.
    links: [AtomicU32; 3],
}

/// A position in the book, from which a look-up later in the same hunt can start.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bookmark {
    page: u32,
    turns: u32,
}

/// Where a missing page belongs.
pub(crate) struct Gap {
    /// The page that will link to it, and which of its links; `None` for the first page.
    from: Option<(u32, usize)>,
    after: Answer,
}

impl Book {
    pub fn new(most_pages: usize) -> Arc<Self> {
        Arc::new(Self {
            chunks: (0..most_pages / CHUNK).map(|_| OnceLock::new()).collect(),
            newest: AtomicU32::new(0),
        })
    }

    /// The shot after `turns`, or else its gap if the book has the position before.
    #[inline(always)]
    pub fn look_up(
        &self,
        mut at: Bookmark,
        turns: &[Turn<Battleship>],
    ) -> Result<(Cell, Bookmark), Option<Gap>> {
        let gap =
            |from, after, at: u32| (at as usize == turns.len()).then_some(Gap { from, after });
        let first = self
            .page(at.page)
            .filter(|page| page.entry.load(Relaxed) != 0);
        let mut page = first.ok_or_else(|| gap(None, Answer::Miss, 0))?;
        let shot = |page: &Page| cell_at(page.entry.load(Relaxed) as usize % 256);
        for turn in turns.get(at.turns as usize..).ok_or(None)? {
            if shot(page) != turn.shot {
                return Err(None);
            }
            let mut link = usize::from(turn.answer != Answer::Miss);
            at.turns += 1;
            loop {
                let next = page.links[link].load(Acquire);
                if next == 0 {
                    return Err(gap(Some((at.page, link)), turn.answer, at.turns));
                }
                (at.page, page, link) = (next, self.page(next).ok_or(None)?, 2);
                if page.entry.load(Relaxed) >> 8 == code(turn.answer) {
                    break;
                }
            }
        }
        Ok((shot(page), at))
    }

    /// Fills a gap, unless the book is full or another worker has just used the same link.
    pub fn write(&self, Gap { from, after }: Gap, shot: Cell) {
        let place = |number: u32| {
            let empty = || Box::new(std::array::from_fn(|_| Page::default()));
            let chunk = self.chunks[number as usize / CHUNK].get_or_init(empty);
            let entry = code(after) << 8 | bit_of(shot) as u32;
            chunk[number as usize % CHUNK].entry.store(entry, Relaxed);
        };
        if code(after) == 0 {
            return;
        }
        let Some((before, link)) = from else {
            return place(0);
        };
        let next = |n: u32| (n as usize + 1 < self.chunks.len() * CHUNK).then_some(n + 1);
        if let Ok(newest) = self.newest.fetch_update(Relaxed, Relaxed, next)
            && let Some(before) = self.page(before)
        {
            place(newest + 1);
            let _ = before.links[link].compare_exchange(0, newest + 1, Release, Relaxed);
        }
    }

    #[inline(always)]
    fn page(&self, number: u32) -> Option<&Page> {
        Some(&self.chunks.get(number as usize / CHUNK)?.get()?[number as usize % CHUNK])
    }
}

/// A number for each answer, or 0 for one that ends the book: a wreck's cells do not fit a page.
#[inline]
fn code(answer: Answer) -> u32 {
    match answer {
        Answer::Miss => 1,
        Answer::Hit => 2,
        Answer::Sunk(length) => length.map_or(3, |length| 4 + u32::from(length)),
        Answer::Told(_) => code_of_told(answer),
    }
}

#[cold]
fn code_of_told(answer: Answer) -> u32 {
    let ship = answer.ship().filter(|_| answer.wreck().is_none());
    ship.map_or(0, |ship| (ship as u32 + 1) << 8 | code(answer.plain()))
}
