//! Errors that point at a place in the input.

use std::{fmt, io};

use memchr::{memchr, memchr_iter, memrchr};

use super::Scanner;
use crate::{Backend, Puzzle, Robots, Treasure, robots, treasure};

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Parse(#[from] Box<ParseError>),
}

/// Text that is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseError {
    /// Counted from 1, like `line` and `column`.
    pub case: usize,
    pub line: usize,
    pub column: usize,
    pub problem: String,
    /// The line's text just before the place, and from the place on.
    pub excerpt: (String, String),
    /// The name of the other puzzle, if the text reads as one of those.
    pub looks_like: Option<&'static str>,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { case, line, column, problem, .. } = self;
        write!(f, "case {case}, line {line}, column {column}: {problem}")?;
        match self.looks_like {
            Some(name) => write!(f, "; this looks like an input of the `{name}` puzzle"),
            None => Ok(()),
        }
    }
}

/// How many whole lines, and then characters, come before a point of the input.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Place {
    lines: usize,
    chars: usize,
}

impl Place {
    pub fn after(self, text: &[u8]) -> Self {
        let chars = |line: &[u8]| line.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        match memrchr(b'\n', text) {
            None => Self { chars: self.chars + chars(text), ..self },
            Some(last) => Self {
                lines: self.lines + memchr_iter(b'\n', text).count(),
                chars: chars(&text[last + 1..]),
            },
        }
    }
}

/// A problem at a byte offset. Lines and columns are only worked out once there is one.
#[derive(Debug)]
pub(crate) struct Misread {
    pub offset: usize,
    pub problem: String,
}

pub(crate) type Scan<T> = Result<T, Box<Misread>>;

impl Misread {
    #[cold]
    pub fn at(offset: usize, problem: impl fmt::Display) -> Box<Self> {
        Box::new(Self { offset, problem: problem.to_string() })
    }

    /// Places this in case `case` of an input of `P`, of which `text` is the part from `origin`.
    pub fn locate<P: Puzzle>(self, text: &[u8], origin: Place, case: usize) -> Box<ParseError> {
        const CONTEXT: usize = 50;
        let (before, after) = text.split_at(self.offset);
        let place = origin.after(before);
        let before = &before[before.len().saturating_sub(CONTEXT)..];
        let before = &before[memrchr(b'\n', before).map_or(0, |at| at + 1)..];
        let after = &after[..after.len().min(CONTEXT)];
        let after = after[..memchr(b'\n', after).unwrap_or(after.len())].trim_ascii_end();
        let opens_file = origin == Place::default() && case == 1;
        Box::new(ParseError {
            case,
            line: place.lines + 1,
            column: place.chars + 1,
            problem: self.problem,
            excerpt: (
                String::from_utf8_lossy(before).into(),
                String::from_utf8_lossy(after).into(),
            ),
            looks_like: recognize(text).filter(|&name| opens_file && name != P::NAME),
        })
    }
}

/// Which puzzle has a map like the first one in `text`.
fn recognize(text: &[u8]) -> Option<&'static str> {
    let mut scanner = Scanner::new(Backend::best(), text);
    let size = scanner.size(treasure::LARGEST.side).ok()?;
    let opens_with = |symbols: &[u8]| {
        let mut marks = Vec::new();
        scanner.clone().map(size, symbols, usize::MAX, &mut marks).is_ok() && !marks.is_empty()
    };
    let treasure = opens_with(treasure::SYMBOLS).then_some(Treasure::NAME);
    treasure.or(opens_with(robots::SYMBOLS).then_some(Robots::NAME))
}
