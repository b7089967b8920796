use fogbench_games::Stream;

use super::*;

const CLEAN: &str = "\
game,role,bot,label,against,mean,sd,solved_rate,rounds,seed,check_rounds,slow
classic,seeker,density,,uniform,44.712345,8.900000,1,16000,0,2000,no
\"lap:size=4x4,regions=2\",hider,exec:python3 my.py,mine,frozen,5.250000,1.500000,0.998,80,7,10,no
lap,watcher,gambler,,frozen-rival,0.625000,0.310000,,400,0,50,yes
";

#[test]
fn a_baseline_survives_a_round_trip() {
    let baseline = Baseline::parse(CLEAN).unwrap();
    assert_eq!(baseline.rows[1].subject.bot.label, "mine");
    assert_eq!(baseline.rows[1].figures.mean_and_sd, Some((5.25, 1.5)));
    assert_eq!(String::from_utf8(baseline.to_csv()).unwrap(), CLEAN);
}

#[test]
fn a_spreadsheets_copy_reads_the_same() {
    let saved = "\
sep=;
Our baseline;;;

Slow;Check rounds;Game;Role;Bot;Label;Against;Mean;SD;Solved rate;Rounds;Seed;
FALSE;2000,00;classic;Seeker;density;;uniform;44,712345;8,9;1;16000;0;
;;;;;;;;;;;;
no; 10 ;lap:size=4x4,regions=2;hider;exec:python3 my.py;mine;frozen;5,25;1,5;0,998;80;7;
TRUE;50;lap;watcher;gambler;;frozen-rival;6,25E-01;0,31;;400;0;
";
    assert_eq!(Baseline::parse(saved), Baseline::parse(CLEAN));
}

#[test]
fn a_users_own_column_outlives_an_update() {
    let noted = CLEAN
        .replace("slow\n", "slow,Why\n")
        .replace("2000,no", "2000,no,=tuned");
    let mut baseline = Baseline::parse(&noted).unwrap();
    let mut row = Baseline::parse(CLEAN).unwrap().rows.remove(0);
    row.check_rounds = 3;
    baseline.put(row.clone());
    row.subject.bot = Entrant::unlabelled("parity");
    baseline.put(row);
    let text = String::from_utf8(baseline.to_csv()).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    assert!(lines[0].ends_with("slow,Why") && lines[1].ends_with(",3,no,'=tuned"));
    assert!(lines[2].contains("parity") && lines[2].ends_with(",3,no,"));
    assert_eq!(lines.len(), 5);
}

#[test]
fn damage_is_refused_with_its_cause() {
    for (sound, damaged, cause) in [
        ("game,role,bot,label", "", "`game` is missing"),
        (",sd,", ",mean,", "`mean` appears twice"),
        (
            "44.712345",
            "44,712345",
            "line 2: `no` stands under no heading",
        ),
        ("44.712345", "44.712.345", "`mean` is `44.712.345`"),
        ("44.712345", "NaN", "`mean` is `NaN`"),
        ("44.712345", "", "`mean` is empty"),
        ("8.900000", "inf", "`sd` is `inf`"),
        ("0.998", "99.8%", "line 3: `solved_rate`"),
        ("0.625000", "625000", "from 0 to 1"),
        ("16000", "16.000", "digits alone"),
        (",2000,", ",0,", "`check_rounds` is `0`"),
        ("seeker", "sneaker", "seeker, hider or watcher"),
        ("lap,watcher", "\"lap,watcher", "quotation mark"),
        (
            "lap,watcher,gambler,,frozen-rival,0.625000,0.310000,",
            "classic,seeker,DENSITY,,x,1,1,1",
            "already has a row",
        ),
    ] {
        let error = Baseline::parse(&CLEAN.replace(sound, damaged)).unwrap_err();
        assert!(error.to_string().contains(cause), "{damaged}: {error}");
    }
    assert!(Baseline::parse("<html>").is_err());
}

#[test]
fn a_file_cut_inside_a_row_is_refused() {
    let body = CLEAN.find('\n').unwrap() + 1;
    for end in body..CLEAN.len() {
        let is_between_rows = CLEAN[end - 1..=end].contains('\n');
        assert_eq!(
            Baseline::parse(&CLEAN[..end]).is_ok(),
            is_between_rows,
            "{end}"
        );
    }
}

#[test]
fn mutated_text_never_panics_and_what_is_read_can_be_written_and_read_again() {
    let (mut stream, mut accepted) = (Stream::new(5), 0);
    let noise: Vec<char> = ",;\t|\"\n .-+eE019é\u{feff}='".chars().collect();
    for trial in 0..2000 {
        let mut text: Vec<char> = CLEAN.chars().collect();
        for _ in 0..[1, 2, 5, 300][trial % 4] {
            let at = stream.below(text.len());
            let inserted = stream.pick(&noise).copied().filter(|_| stream.below(4) > 0);
            text.splice(at..at + stream.below(2), inserted);
        }
        if let Ok(baseline) = Baseline::parse(&String::from_iter(text)) {
            let again = Baseline::parse(&String::from_utf8(baseline.to_csv()).unwrap());
            assert_eq!(again.unwrap().rows.len(), baseline.rows.len());
            accepted += 1;
        }
    }
    assert!(accepted > 100);
}
