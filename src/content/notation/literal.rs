//! The smallest parts of the text: blanks, comments, words, numbers and quoted things.

use std::rc::Rc;

use super::{Node, Place, Value};
use crate::content::{Fault, TextFile};

pub struct Cursor {
    pub file: Rc<TextFile>,
    pub at: usize,
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

impl Cursor {
    pub fn rest(&self) -> &str {
        &self.file.text[self.at..]
    }

    /// From `start` to here.
    pub fn place(&self, start: usize) -> Place {
        Place {
            file: self.file.clone(),
            bytes: start..self.at,
        }
    }

    pub fn fault_here(&self, cause: impl std::fmt::Display) -> Fault {
        let width = self.rest().chars().next().map_or(0, char::len_utf8);
        self.file
            .slip_at(self.at)
            .unwrap_or_else(|| self.file.fault_at(self.at..self.at + width, cause))
    }

    /// Moves past blanks and comments, and returns the character after them.
    pub fn peek(&mut self) -> Result<Option<char>, Fault> {
        loop {
            self.take_while(|c| c.is_whitespace() || c == '\u{feff}');
            // The second is how a RON file asks for an extension; those that matter are always on.
            if self.rest().starts_with("//") || self.rest().starts_with("#![") {
                self.take_while(|c| c != '\n');
            } else if self.rest().starts_with("/*") {
                self.skip_block_comment()?;
            } else {
                return Ok(self.rest().chars().next());
            }
        }
    }

    /// Moves past `wanted`, if it is next.
    pub fn take(&mut self, wanted: char) -> Result<bool, Fault> {
        let is_next = self.peek()? == Some(wanted);
        self.at += usize::from(is_next) * wanted.len_utf8();
        Ok(is_next)
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &str {
        let start = self.at;
        self.at += self
            .rest()
            .find(|c| !is_wanted(c))
            .unwrap_or(self.rest().len());
        &self.file.text[start..self.at]
    }

    fn skip_block_comment(&mut self) -> Result<(), Fault> {
        let (bytes, mut length, mut depth) = (self.rest().as_bytes(), 0, 0);
        while let Some(pair) = bytes.get(length..length + 2) {
            let step = i32::from(pair == b"/*") - i32::from(pair == b"*/");
            (length, depth) = (length + if step == 0 { 1 } else { 2 }, depth + step);
            if depth == 0 {
                self.at += length;
                return Ok(());
            }
        }
        Err(self.fault_here("this comment is never closed with */"))
    }

    /// A word, a number, a text or a character.
    pub fn literal(&mut self) -> Result<Node, Fault> {
        let (first, start) = (self.peek()?, self.at);
        let is_raw = |rest: &str| {
            rest.strip_prefix('r')
                .is_some_and(|it| it.trim_start_matches('#').starts_with('"'))
        };
        let value = match first {
            Some('"') => Value::Text(self.text()?),
            Some('\'') => Value::Char(self.character()?),
            Some('r') if is_raw(self.rest()) => Value::Text(self.raw_text()?),
            Some('0'..='9' | '-' | '+' | '.') => Value::Number(
                self.take_while(|c| is_in_word(c) || matches!(c, '-' | '+' | '.'))
                    .into(),
            ),
            Some(c) if is_in_word(c) => Value::Word(self.take_while(is_in_word).into()),
            Some('#') => {
                return Err(
                    self.fault_here("a comment begins with //, and a colour goes in quotes")
                );
            }
            Some(c) => return Err(self.fault_here(format!("expected a value, but found {c:?}"))),
            None => return Err(self.fault_here("expected a value, but the file ends")),
        };
        Ok(Node {
            place: self.place(start),
            value,
        })
    }

    /// What is next, with its quotes. It must end on its line, so that a lost quote is caught there.
    fn quoted(&mut self, quote: char) -> Result<&str, Fault> {
        let (start, mut is_escaped) = (self.at, true);
        let mut line = self.rest().char_indices().take_while(|&(_, c)| c != '\n');
        let closes = |&(_, c): &(usize, char)| {
            let closes = c == quote && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            closes
        };
        let Some((length, _)) = line.find(closes) else {
            let line = self.rest().lines().next().unwrap_or_default();
            let curly = line
                .find(['”', '“', '’'])
                .and_then(|at| self.file.slip_at(start + at));
            let cause = format!(
                "this {quote} is not closed on its line; a new line within text is written \\n"
            );
            return Err(curly.unwrap_or_else(|| self.fault_here(cause)));
        };
        self.at += length + 1;
        Ok(&self.file.text[start..self.at])
    }

    fn text(&mut self) -> Result<String, Fault> {
        let (start, quoted) = (self.at, self.quoted('"')?);
        if !quoted.contains('\\') {
            return Ok(quoted[1..quoted.len() - 1].into());
        }
        let cause = "an unknown escape: a backslash is written \\\\, and a path takes /";
        ron::from_str(quoted).map_err(|_| self.place(start).fault(cause))
    }

    fn character(&mut self) -> Result<char, Fault> {
        let (start, quoted) = (self.at, self.quoted('\'')?);
        let cause = "single quotes hold one character; text takes double quotes";
        ron::from_str(quoted).map_err(|_| self.place(start).fault(cause))
    }

    fn raw_text(&mut self) -> Result<String, Fault> {
        let (opening, rest) = self.rest().split_once('"').unwrap_or_default();
        let closing = opening.replacen('r', "\"", 1);
        let Some((text, _)) = rest.split_once(&closing) else {
            return Err(self.fault_here("this text is never closed"));
        };
        let text = text.to_owned();
        self.at += 2 * closing.len() + 1 + text.len();
        Ok(text)
    }
}
