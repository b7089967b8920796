//! Lines that a person types, or that come through a pipe in the same way.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use super::terminal;
use crate::error::{Error, Result, bail};
use crate::limits;
use crate::store::text_file;

#[derive(Default)]
pub(super) struct Prompt {
    lines_read: usize,
    complaints: usize,
}

impl Prompt {
    /// The next line that says something, or `None` at the end of the input. `question` is shown
    /// only to a person.
    pub fn ask(&mut self, question: &str) -> Result<Option<String>> {
        loop {
            if is_person() {
                let mut out = io::stdout().lock();
                terminal::written(write!(out, "{question} ").and_then(|()| out.flush()))?;
            }
            let Some(bytes) = self.read_line()? else {
                return if is_person() {
                    terminal::print("").map(|()| None)
                } else {
                    Ok(None)
                };
            };
            match std::str::from_utf8(&bytes)
                .ok()
                .filter(|text| !text.contains('\0'))
            {
                None => self.complain(Error::new(
                    "this is not UTF-8 text; accents can be left out",
                )),
                Some(text) => {
                    if let Some((_, line)) = text_file::meaningful_lines(text).next() {
                        return Ok(Some(line.to_owned()));
                    }
                }
            }
        }
    }

    fn read_line(&mut self) -> Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        let mut input = io::stdin().lock().take(limits::TYPED_LINE_BYTES as u64 + 1);
        let read = input.read_until(b'\n', &mut bytes);
        read.map_err(|error| Error::new(format!("cannot read the input: {error}")))?;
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

fn is_person() -> bool {
    io::stdin().is_terminal()
}
