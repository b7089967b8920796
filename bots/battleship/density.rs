//! Shoots where the ships afloat have the most ways to lie. It draws no random numbers.

use fogbench::battleship::{Answer, Battleship, Chart};
use fogbench::{Cell, Error, Move, Result, Seeker, Strategy, Stream, View};

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Shoots the cell that the most placements of the ships afloat cover";
    Strategy::seeker("density", summary, |game, _| {
        Ok(Density {
            chart: Chart::new(game),
            book: Book::default(),
        })
    })
}

#[derive(Clone)]
struct Density {
    chart: Chart,
    book: Book,
}

#[inline(always)]
fn densest_cell(chart: &Chart) -> Option<Cell> {
    let mut cells = chart.densest_leads();
    if cells.is_empty() {
        // Every cell has one placement of a one-cell ship, so counting says nothing about those.
        cells = chart.densest(match chart.afloat().next() {
            Some(1) => chart.sheltered(),
            _ => chart.open(),
        });
    }
    cells.first()
}

impl Seeker<Battleship> for Density {
    #[inline(always)]
    fn begin(&mut self) {
        self.chart.reset();
        self.book.mark = None;
    }

    #[inline(always)]
    fn choose(&mut self, view: &View<Battleship>, _: &mut Stream) -> Result<Move<Battleship>> {
        let link = self.book.link_to(view);
        if let Some(shot) = self.book.follow(link, view) {
            return Ok(Move::Shot(shot));
        }
        self.chart.update(view);
        let shot = densest_cell(&self.chart);
        let shot = shot.ok_or_else(|| Error::new("no legal fleet gives these answers"))?;
        self.book.write(link, shot);
        Ok(Move::Shot(shot))
    }
}

/// The shots of the commonest openings, which are also the dearest to work out. The same answers
/// always lead to the same shot, so the book changes no move. It grows by a page a hunt.
#[derive(Clone, Default)]
struct Book {
    pages: Vec<Page>,
    /// The page of this hunt's last shot and the turns before it, while the hunt is in the book.
    mark: Option<(usize, usize)>,
}

#[derive(Clone)]
struct Page {
    shot: Cell,
    /// The answer that leads here.
    after: Answer,
    /// The pages after a miss, a hit and a sinking; 0 for none.
    next: [u16; 3],
}

#[derive(Clone, Copy)]
enum Link {
    Start,
    After(usize, Answer),
    OutOfBook,
}

impl Book {
    /// Few enough to stay in the processor's cache.
    const MOST_PAGES: usize = 1 << 15;

    #[inline(always)]
    fn link_to(&mut self, view: &View<Battleship>) -> Link {
        match (self.mark.take(), view.turns()) {
            (_, []) => Link::Start,
            (Some((page, turns)), [before @ .., last])
                if before.len() == turns && last.shot == self.pages[page].shot =>
            {
                Link::After(page, last.answer)
            }
            _ => Link::OutOfBook,
        }
    }

    #[inline(always)]
    fn follow(&mut self, link: Link, view: &View<Battleship>) -> Option<Cell> {
        let page = match link {
            Link::Start => 0,
            Link::After(page, answer) => Some(usize::from(self.pages[page].next[slot(answer)]))
                .filter(|&next| next > 0 && self.pages[next].after == answer)?,
            Link::OutOfBook => return None,
        };
        let shot = self.pages.get(page)?.shot;
        self.mark = Some((page, view.turns().len()));
        Some(shot)
    }

    #[inline(always)]
    fn write(&mut self, link: Link, shot: Cell) {
        let new = self.pages.len();
        let after = match link {
            Link::Start => Answer::Miss,
            Link::After(page, answer)
                if new < Self::MOST_PAGES && self.pages[page].next[slot(answer)] == 0 =>
            {
                self.pages[page].next[slot(answer)] = new as u16;
                answer
            }
            _ => return,
        };
        let next = [0; 3];
        self.pages.push(Page { shot, after, next });
    }
}

#[inline(always)]
fn slot(answer: Answer) -> usize {
    match answer {
        Answer::Miss => 0,
        Answer::Hit => 1,
        Answer::Sunk(_) => 2,
    }
}
