//! A program's own slow or recorded seekers in a run that reuses another.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use fogbench::{Results, Tournament};

use super::ruled;
use crate::common::Scratch;

/// A slow seeker that shoots row by row, and from the end after `turn` shots.
fn field(turn: usize, hunts: &Arc<AtomicUsize>) -> Tournament {
    let hunts = Arc::clone(hunts);
    let mine = ruled("mine", move |view| {
        hunts.fetch_add(usize::from(view.turns().is_empty()), Ordering::Relaxed);
        match view.turns().len() < turn {
            true => view.open_shots().next(),
            false => view.open_shots().last(),
        }
    });
    let field = Tournament::new()
        .with(mine.slow().batched())
        .game("classic");
    field.bot("mine").bot("random").seed(1).rounds(20)
}

fn figures(results: &Results) -> Vec<fogbench::Records> {
    let tables = results.records().into_iter();
    tables.filter(|table| table.name != "timing").collect()
}

#[test]
fn hunts_are_reused_unless_the_seeker_has_changed_if_only_after_its_probe() {
    let (scratch, hunts) = (Scratch::new(), Arc::default());
    let old = scratch.path("old");
    field(100, &hunts).out(&old).run().unwrap();
    for (turn, reused) in [(100, 40), (30, 0)] {
        let joined = || field(turn, &hunts).bot("parity").rounds(25);
        let fresh = joined().run().unwrap();
        hunts.store(0, Ordering::Relaxed);
        let results = joined().reuse(&old).run().unwrap();
        assert_eq!(figures(&results), figures(&fresh));
        assert_eq!(results.reused_hunts(), reused);
        // The probe and one stored hunt tell whether it has changed.
        assert_eq!(hunts.load(Ordering::Relaxed) as u64, 2 + 50 - reused);
    }
}
