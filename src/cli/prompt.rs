//! Lines that a person types, or that come through a pipe in the same way.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use fogbench_games::{Error, ErrorKind, Result, bail};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::terminal;
use crate::limits;

pub(super) struct Prompt {
    /// Only in a terminal. Its history is never written to a file.
    editor: Option<DefaultEditor>,
    /// The latest line that said something, with its comment.
    pub typed: String,
    lines_read: usize,
    complaints: usize,
}

impl Prompt {
    pub fn new() -> Self {
        // Pasted lines are to be taken one by one, as if typed.
        let config = Config::builder()
            .auto_add_history(true)
            .bracketed_paste(false);
        let can_edit = is_person() && io::stdout().is_terminal();
        let editor = can_edit.then(|| DefaultEditor::with_config(config.build()));
        Self {
            editor: editor.and_then(Result::ok),
            typed: String::new(),
            lines_read: 0,
            complaints: 0,
        }
    }

    /// The next line that says something, without its comment, or `None` at the end of the input.
    /// `question` is shown only to a person.
    pub fn ask(&mut self, question: &str) -> Result<Option<String>> {
        while let Some((_, text)) = self.ask_whole(question)? {
            text.trim().clone_into(&mut self.typed);
            let line = match self.typed.split_once('#') {
                // `#12` numbers a move.
                Some(("", rest)) if rest.starts_with(|it: char| it.is_ascii_digit()) => &self.typed,
                Some((line, _)) => line.trim(),
                None => &self.typed,
            };
            if !line.is_empty() {
                return Ok(Some(line.to_owned()));
            }
        }
        Ok(None)
    }

    /// The next line as it was typed, with its number.
    pub fn ask_whole(&mut self, question: &str) -> Result<Option<(usize, String)>> {
        while let Some(bytes) = self.read_line(&format!("{question} "))? {
            let text = std::str::from_utf8(&bytes).ok();
            let Some(text) = text.filter(|text| !text.contains('\0')) else {
                self.complain(Error::new(
                    "this is not UTF-8 text; accents can be left out",
                ));
                continue;
            };
            let text = text.trim_matches(['\u{feff}', '\r', '\n']);
            return Ok(Some((self.lines_read, text.to_owned())));
        }
        Ok(None)
    }

    fn read_line(&mut self, question: &str) -> Result<Option<Vec<u8>>> {
        let bytes = match &mut self.editor {
            Some(editor) => edited_line(editor, question)?,
            None => plain_line(question)?,
        };
        self.lines_read += 1;
        if bytes.len() > limits::TYPED_LINE_BYTES {
            let (line, most) = (self.lines_read, limits::TYPED_LINE_BYTES);
            bail!("line {line} of the input is over {most} bytes; write one move a line");
        }
        Ok(Some(bytes).filter(|bytes| !bytes.is_empty()))
    }

    /// Says why the last line is passed over.
    pub fn complain(&mut self, error: Error) {
        self.complaints += 1;
        match is_person() {
            true => terminal::tell(error),
            false => terminal::tell(error.within(format_args!("line {}", self.lines_read))),
        }
    }

    /// Whether a line was passed over with nobody there to type it again.
    pub fn has_lost_lines(&self) -> bool {
        self.complaints > 0 && !is_person()
    }
}

/// A line with its line end, or nothing at the end of the input.
fn plain_line(question: &str) -> Result<Vec<u8>> {
    if is_person() {
        let mut out = io::stdout().lock();
        terminal::written(write!(out, "{question}").and_then(|()| out.flush()))?;
    }
    let mut bytes = Vec::new();
    let mut input = io::stdin().lock().take(limits::TYPED_LINE_BYTES as u64 + 1);
    let read = input.read_until(b'\n', &mut bytes);
    read.map_err(|error| Error::new(format!("cannot read the input: {error}")))?;
    if bytes.is_empty() && is_person() {
        terminal::print("")?;
    }
    Ok(bytes)
}

/// The same from the `editor`.
fn edited_line(editor: &mut DefaultEditor, question: &str) -> Result<Vec<u8>> {
    match editor.readline(question) {
        Ok(line) => Ok((line + "\n").into_bytes()),
        Err(ReadlineError::Eof) => Ok(Vec::new()),
        // The editor keeps the bytes to itself, so one stands for them that is no text either.
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => Ok(vec![0]),
        Err(ReadlineError::Interrupted) => {
            Err(Error::new("interrupted").with_kind(ErrorKind::Cancelled))
        }
        Err(error) => bail!("cannot read the input: {error}"),
    }
}

fn is_person() -> bool {
    io::stdin().is_terminal()
}
