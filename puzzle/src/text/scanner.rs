//! A cursor that reads text token by token.

use std::{fmt::Display, ops::RangeInclusive};

use super::{Misread, Scan, is_blank, quote};
use crate::Backend;

#[derive(Clone)]
pub(crate) struct Scanner<'a> {
    pub backend: Backend,
    pub text: &'a [u8],
    pub offset: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(backend: Backend, text: &'a [u8]) -> Self {
        Self { backend, text, offset: 0 }
    }

    /// Moves to the next token and returns its first byte.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.get(self.offset)? {
                b' ' | b'\n' | b'\r' => self.offset += 1,
                byte @ b'!'..=b'~' => return Some(byte),
                byte => match self.blank_here() {
                    Some(blank) => self.offset += blank.len_utf8(),
                    None => return Some(byte),
                },
            }
        }
    }

    /// Moves to the next token and returns its offset.
    #[inline]
    pub fn token_start(&mut self) -> usize {
        self.peek();
        self.offset
    }

    #[cold]
    pub fn blank_here(&self) -> Option<char> {
        self.text_ahead(4).chars().next().filter(|&symbol| is_blank(symbol))
    }

    pub fn text_ahead(&self, bytes: usize) -> std::borrow::Cow<'a, str> {
        let rest = &self.text[self.offset..];
        String::from_utf8_lossy(&rest[..rest.len().min(bytes)])
    }

    #[inline]
    pub fn number(&mut self, what: impl Display, range: RangeInclusive<usize>) -> Scan<usize> {
        let start = self.token_start();
        let mut value = 0u32;
        while let Some(digit @ b'0'..=b'9') = self.text.get(self.offset) {
            value = value.saturating_mul(10).saturating_add(u32::from(digit - b'0'));
            self.offset += 1;
        }
        if self.offset > start && range.contains(&(value as usize)) {
            return Ok(value as usize);
        }
        Err(self.bad_number(start, value as usize, &what, range))
    }

    #[cold]
    fn bad_number(
        &mut self,
        start: usize,
        value: usize,
        what: &dyn Display,
        range: RangeInclusive<usize>,
    ) -> Box<Misread> {
        if start == self.offset {
            return self.expected(what);
        }
        self.offset = start;
        let (least, most, found) = (range.start(), range.end(), self.word());
        let size = if value > *most { "large" } else { "small" };
        Misread::at(start, format!("{found} is too {size} for {what}: expected {least} to {most}"))
    }

    /// Reads the rows and columns of a map.
    #[inline]
    pub fn size(&mut self, side: i16) -> Scan<(i16, i16)> {
        let rows = self.number("the number of rows", 1..=side as usize)?;
        let cols = self.number("the number of columns", 1..=side as usize)?;
        Ok((rows as i16, cols as i16))
    }

    /// Refuses a file that does not open with a number.
    pub fn opening(&mut self) -> Scan<()> {
        let problem = match self.peek() {
            None => "the input is empty".into(),
            Some(b'0'..=b'9' | b'-') => return Ok(()),
            Some(_) => format!(
                "expected the number of rows, found {}: remove any title or text above the data",
                self.word()
            ),
        };
        Err(Misread::at(self.offset, problem))
    }

    /// Refuses anything but white space from here on.
    pub fn end(&mut self, after: &str) -> Scan<()> {
        match self.peek() {
            None => Ok(()),
            Some(_) => Err(Misread::at(self.offset, format!("{} follows {after}", self.word()))),
        }
    }

    #[cold]
    pub fn expected(&mut self, what: impl Display) -> Box<Misread> {
        let problem = match self.peek() {
            None => format!("the input is cut off: expected {what}"),
            Some(_) => format!("expected {what}, found {}", self.word()),
        };
        Misread::at(self.offset, problem)
    }

    fn word(&self) -> String {
        quote(self.text_ahead(128).split(is_blank).next().unwrap_or_default())
    }
}
