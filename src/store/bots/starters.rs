//! The bots that `fogbench new` writes.

/// A file's name and text.
pub(crate) type File = (&'static str, &'static str);

macro_rules! embed {
    ($folder:literal, $name:literal) => {
        (
            $name,
            include_str!(concat!("../../../bots/", $folder, "/", $name)),
        )
    };
}

/// The files of one language's bot.
pub(crate) struct StarterBot {
    pub strategy: File,
    /// Speaks the protocol.
    pub helper: File,
    /// What the language's tools need beside those.
    pub settings: Option<File>,
}

pub(crate) const PYTHON: StarterBot = StarterBot {
    strategy: embed!("starters/python", "main.py"),
    helper: embed!("python", "fogbot.py"),
    settings: None,
};
pub(crate) const JAVASCRIPT: StarterBot = StarterBot {
    strategy: embed!("starters/javascript", "main.js"),
    helper: embed!("starters/javascript", "fogbot.js"),
    // Without it, Node goes by the package.json of any folder above.
    settings: Some(embed!("starters/javascript", "package.json")),
};
pub(crate) const JAVA: StarterBot = StarterBot {
    strategy: embed!("starters/java", "Main.java"),
    helper: embed!("starters/java", "Fogbot.java"),
    settings: None,
};
pub(crate) const C: StarterBot = StarterBot {
    strategy: embed!("starters/c", "main.c"),
    helper: embed!("starters/c", "fogbot.h"),
    settings: None,
};
pub(crate) const RUST: StarterBot = StarterBot {
    strategy: embed!("starters/rust", "main.rs"),
    helper: embed!("starters/rust", "fogbot.rs"),
    settings: None,
};

/// The starter whose strategy's file has that `ending`.
pub(crate) fn with_ending(ending: &str) -> Option<StarterBot> {
    let mut all = [PYTHON, JAVASCRIPT, JAVA, C, RUST].into_iter();
    all.find(|bot| bot.strategy.0.split('.').next_back() == Some(ending))
}
