//! The smallest parts of the text: blanks, comments, words, numbers and quoted things.

use std::rc::Rc;

use super::{Fault, Node, Place, TextFile, Value};

pub struct Cursor {
    pub file: Rc<TextFile>,
    pub at: usize,
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// A whole number in plain digits, however RON lets it be written. Anything else stays as it is.
fn number(written: &str) -> Value {
    let is_plain = written.bytes().all(|it| it.is_ascii_digit());
    let whole = || {
        let number: serde_json::Number = ron::from_str::<ron::Value>(written)
            .ok()?
            .into_rust()
            .ok()?;
        (!number.is_f64()).then(|| number.to_string())
    };
    let digits = (!is_plain).then(whole).flatten();
    Value::Number(digits.unwrap_or_else(|| written.into()))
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
            self.take_while(|c| {
                c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200e}' | '\u{200f}')
            });
            if self.rest().starts_with("//") {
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

    /// Moves past the `#![…]`s that may open a file. Whatever they can turn on is always on.
    pub fn skip_attributes(&mut self) -> Result<(), Fault> {
        while self.peek()? == Some('#') {
            let start = self.at;
            if !(self.take('#')? && self.take('!')?) {
                self.at = start;
                break;
            }
            while let Some(next) = self.peek()?
                && !self.take(']')?
            {
                match next {
                    '[' | '(' | ')' | ',' | '=' => self.at += 1,
                    _ => _ = self.literal()?,
                }
            }
            if let Err(error) =
                ron::from_str::<u8>(&format!("{} 0", &self.file.text[start..self.at]))
            {
                return Err(self.file.fault_at(start..start + 1, error.code));
            }
        }
        Ok(())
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
            Some('r') if self.rest().starts_with("r#") => {
                self.at += "r#".len();
                Value::Word(self.take_while(is_in_word).into())
            }
            Some('b') if self.rest().starts_with("b'") => {
                self.at += 1;
                self.skip_character()?;
                number(&self.file.text[start..self.at])
            }
            Some('0'..='9' | '-' | '+' | '.') => {
                number(self.take_while(|c| is_in_word(c) || matches!(c, '-' | '+' | '.')))
            }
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

    /// Moves past what is next, with its quotes.
    ///
    /// It may go on for several lines only if what follows could follow a value. Otherwise its quote
    /// has been lost, and that is told on its own line.
    fn skip_quoted(&mut self, quote: char) -> Result<(), Fault> {
        let (start, mut is_escaped) = (self.at, true);
        let closes = |c: char| {
            let closes = c == quote && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            closes
        };
        if let Some(length) = self.rest().find(closes) {
            let is_one_line = !self.rest()[..length].contains('\n');
            self.at += length + 1;
            let end = self.at;
            if is_one_line || matches!(self.peek(), Ok(Some(',' | ':' | ')' | ']' | '}') | None)) {
                self.at = end;
                return Ok(());
            }
        }
        self.at = start;
        let line = self.rest().lines().next().unwrap_or_default();
        let curly = line
            .find(['”', '“', '’'])
            .and_then(|at| self.file.slip_at(start + at));
        Err(curly.unwrap_or_else(|| self.fault_here(format!("this {quote} is not closed"))))
    }

    fn skip_character(&mut self) -> Result<(), Fault> {
        // RON lets a quote go unescaped here.
        match self.rest().starts_with("'''") {
            true => self.at += 3,
            false => self.skip_quoted('\'')?,
        }
        Ok(())
    }

    fn text(&mut self) -> Result<String, Fault> {
        let start = self.at;
        self.skip_quoted('"')?;
        let quoted = &self.file.text[start..self.at];
        if !quoted.contains('\\') {
            return Ok(quoted[1..quoted.len() - 1].into());
        }
        let cause = "an unknown escape: a backslash is written \\\\, and a path takes /";
        ron::from_str(quoted).map_err(|_| self.place(start).fault(cause))
    }

    fn character(&mut self) -> Result<char, Fault> {
        let start = self.at;
        self.skip_character()?;
        let quoted = &self.file.text[start..self.at];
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
