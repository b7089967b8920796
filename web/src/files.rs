//! The page's files, as they are in page/.

macro_rules! embedded {
    ($($path:literal)*) => {
        &[$(($path, include_bytes!(concat!("../page/", $path)))),*]
    };
}

/// Each by its path.
static FILES: &[(&str, &[u8])] = embedded! {
    "ask.js"
    "icon-512.png"
    "icon.svg"
    "index.html"
    "main.js"
    "manifest.webmanifest"
    "parts/answers.js"
    "parts/art.js"
    "parts/board.js"
    "parts/dom.js"
    "parts/notices.js"
    "parts/pencil.js"
    "parts/telling.js"
    "parts/viewer.js"
    "screens/figures.js"
    "screens/home.js"
    "screens/outcome.js"
    "screens/paper.js"
    "screens/place.js"
    "screens/play.js"
    "screens/review.js"
    "screens/setup.js"
    "screens/watch.js"
    "send.js"
    "series.js"
    "store.js"
    "styles/base.css"
    "styles/board.css"
    "styles/game.css"
    "styles/menus.css"
    "styles/review.css"
    "styles/viewer.css"
    "types.js"
    "words.js"
    "words/en-board.js"
    "words/en.js"
    "words/hu.js"
    "words/pl.js"
};

/// The page's file at `path`.
pub fn file(path: &str) -> Option<&'static [u8]> {
    FILES.iter().find(|file| file.0 == path).map(|file| file.1)
}
