//! Cancelling: it stops one tournament and no other, and leaves nothing behind.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier};
use std::thread;
use std::time::Duration;

use fogbench::{CancelHandle, Criterion, ErrorKind, Event, Results, Tournament};

use super::{TINY, observed, pair, ruled};
use crate::common::Scratch;

const ENDLESS: u64 = 1_000_000_000_000;

#[test]
fn of_two_tournaments_at_once_one_is_cancelled_and_the_other_finishes() {
    let wins = |results: Results| results.standings()[0].wins();
    let (handle, both_in_play) = (CancelHandle::new(), Arc::new(Barrier::new(2)));
    let meeting = |handle: CancelHandle| {
        let (barrier, blocks) = (Arc::clone(&both_in_play), AtomicUsize::new(0));
        move |event: Event<'_>| {
            if matches!(event, Event::Played { .. }) && blocks.fetch_add(1, Ordering::SeqCst) == 0 {
                barrier.wait();
                handle.cancel();
            }
        }
    };
    let endless = pair()
        .rounds(ENDLESS)
        .cancel_with(&handle)
        .observe(meeting(CancelHandle::new()));
    let short = pair().rounds(5000).observe(meeting(handle));
    thread::scope(|scope| {
        let endless = scope.spawn(|| endless.run());
        assert_eq!(
            wins(short.run().unwrap()),
            wins(pair().rounds(5000).run().unwrap())
        );
        assert_eq!(
            endless.join().unwrap().unwrap_err().kind(),
            ErrorKind::Cancelled
        );
    });
}

#[test]
fn a_cancelled_run_keeps_its_rounds_and_resumes_to_the_same_files() {
    let (scratch, handle) = (Scratch::new(), CancelHandle::new());
    let run = |folder| pair().rounds(3000).out(scratch.path(folder));
    let (stopped, games) = observed(
        run("stopped").cancel_with(&handle),
        move |event| match event {
            Event::Played { .. } => {
                handle.cancel();
                None
            }
            Event::Ended(results) => Some(results.standings()[0].games()),
            _ => None,
        },
    );
    assert_eq!(stopped.run().unwrap_err().kind(), ErrorKind::Cancelled);
    let stored = Results::open(scratch.path("stopped")).unwrap().standings()[0].games();
    assert!((1..6000).contains(&stored) && *games.lock().unwrap() == [stored]);

    run("stopped").resume(true).run().unwrap();
    run("whole").run().unwrap();
    assert_eq!(
        scratch.repeatable_files("stopped"),
        scratch.repeatable_files("whole")
    );
}

#[test]
fn a_cancel_waits_for_the_move_in_hand_but_not_for_the_hunt() {
    let (handle, moves) = (CancelHandle::new(), Arc::new(AtomicUsize::new(0)));
    let (stop, made) = (handle.clone(), Arc::clone(&moves));
    let dawdler = ruled("dawdler", move |view| {
        stop.cancel();
        thread::sleep(Duration::from_millis(200));
        made.fetch_add(1, Ordering::SeqCst);
        view.open_shots().next()
    });
    let tournament = Tournament::new()
        .with(dawdler)
        .game("classic:size=16x16")
        .bot("dawdler");
    let error = tournament
        .threads(1)
        .cancel_with(&handle)
        .solo()
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    // No hunt is shorter than the fleet's 17 cells.
    assert!((1..17).contains(&moves.load(Ordering::SeqCst)));
    // No thread holds a copy of the seeker any more.
    assert_eq!(Arc::strong_count(&moves), 1);
}

#[test]
fn a_comparison_and_an_exact_run_are_cancelled_too() {
    let handle = CancelHandle::new();
    handle.cancel();
    let exact = Tournament::new()
        .game(TINY)
        .bot("density")
        .exact()
        .cancel_with(&handle);
    let compared = pair().cancel_with(&handle).compare(&Criterion::default());
    let errors = [exact.solo().unwrap_err(), compared.unwrap_err()];
    assert_eq!(errors.map(|error| error.kind()), [ErrorKind::Cancelled; 2]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_cancel_ends_the_wait_for_an_outside_bot_and_its_process() {
    // The one never answers `hello`, and the other never makes a move.
    for greeting in ["", r#"echo '{"name":"idle"}'"#] {
        let (scratch, handle) = (Scratch::new(), CancelHandle::new());
        let pid = scratch.path("pid");
        let asked = if greeting.is_empty() { "" } else { "read move" };
        let script = format!("read hello\n{greeting}\n{asked}\necho $$ > \"$1\"\nexec sleep 600");
        scratch.write("bot.sh", script);
        let words = [scratch.path("bot.sh"), pid.clone()].map(|path| path.display().to_string());
        let bot = format!(
            "idle=exec:sh {}",
            shlex::try_join([&*words[0], &*words[1]]).unwrap()
        );
        let an_hour = Duration::from_secs(3600);
        let tournament = pair()
            .bot(bot)
            .move_time(an_hour)
            .start_time(an_hour)
            .threads(1);
        let tournament = tournament.keep_going(true).cancel_with(&handle);
        thread::scope(|scope| {
            let run = scope.spawn(|| tournament.run());
            while !run.is_finished() && !std::fs::read(&pid).is_ok_and(|text| text.ends_with(b"\n"))
            {
                thread::sleep(Duration::from_millis(10));
            }
            handle.cancel();
            assert_eq!(
                run.join().unwrap().unwrap_err().kind(),
                ErrorKind::Cancelled
            );
        });
        let process = format!("/proc/{}", scratch.read("pid").trim());
        assert!(!std::fs::exists(process).unwrap());
    }
}

#[test]
#[cfg(unix)]
fn an_early_end_does_not_wait_for_a_bot_that_hangs_in_a_later_round() {
    // It fails every hunt. Once armed, it hangs in those that it has not met before.
    let script = r#"cd "$(dirname "$0")"; read -r hello; echo '{"name":"late"}'
        while read -r move; do
            if [ ! -e armed ]; then echo "$move" >> known
            elif grep -qxF "$move" known; then until [ -e hung ]; do sleep 0.01; done
            else touch hung; sleep 60; touch awaited; fi
            echo '{"error":"no idea"}'
        done"#;
    let scratch = Scratch::new();
    scratch.write("bot.sh", script);
    let path = scratch.path("bot.sh").display().to_string();
    let bot = format!("late=exec:sh {}", shlex::try_quote(&path).unwrap());
    for rounds in [1, 2] {
        let pair = Tournament::new().game(TINY).bot("random").bot(&bot);
        let pair = pair.move_time(Duration::from_secs(3600)).seed(1).threads(2);
        let error = pair.rounds(rounds).compare(&Criterion::default());
        assert_eq!(error.unwrap_err().kind(), ErrorKind::BotBroke);
        scratch.write("armed", "");
    }
    assert!(scratch.path("hung").exists() && !scratch.path("awaited").exists());
}
