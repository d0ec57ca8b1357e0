//! From text to a tree, going on past faults.

use std::{collections::HashMap, rc::Rc};

use super::{Fault, Faults, Node, Place, TextFile, Value, limits::MAX_NESTING, literal::Cursor};

const TAB_WIDTH: usize = 4;

/// A fault breaks only the outermost entry or field that holds it.
pub fn parse(file: TextFile, faults: &mut Faults) -> Node {
    let cursor = Cursor {
        file: Rc::new(file),
        at: 0,
    };
    let place = cursor.place(0);
    let mut parser = Parser { cursor, faults };
    let whole = parser.whole();
    faults.keep(whole).unwrap_or(Node {
        place,
        value: Value::Broken,
    })
}

struct Parser<'a> {
    cursor: Cursor,
    faults: &'a mut Faults,
}

/// A bracket that has been opened.
struct Open {
    place: Place,
    closer: char,
    /// 1 for the outermost.
    depth: usize,
}

impl Parser<'_> {
    fn whole(&mut self) -> Result<Node, Fault> {
        self.cursor.skip_attributes()?;
        if self.cursor.peek()?.is_none() {
            return Err(self
                .cursor
                .file
                .fault("it is empty: the least that a file holds is {} or ()"));
        }
        let node = self.value(0)?;
        if self.cursor.peek()?.is_some() {
            let cause = "the outermost bracket has closed, and nothing may follow it";
            self.faults.push(self.cursor.fault_here(cause));
        }
        Ok(node)
    }

    fn value(&mut self, depth: usize) -> Result<Node, Fault> {
        let word = match self.cursor.peek()? {
            Some('(' | '[' | '{') => None,
            _ => {
                let literal = self.cursor.literal()?;
                if !matches!(literal.value, Value::Word(_)) || self.cursor.peek()? != Some('(') {
                    return Ok(literal);
                }
                Some(literal)
            }
        };
        let open = self.open(depth + 1)?;
        let name = word.as_ref().and_then(Node::name).map(str::to_owned);
        let value = match open.closer {
            ']' => Value::List(self.items(&open)?),
            '}' => Value::Map(self.pairs(&open)?),
            _ if self.is_at_key() => Value::Struct(name, self.pairs(&open)?),
            _ => Value::Tuple(name, self.items(&open)?),
        };
        let place = word.map_or(open.place, |word| word.place);
        Ok(Node { place, value }.simplified())
    }

    fn open(&mut self, depth: usize) -> Result<Open, Fault> {
        if depth > MAX_NESTING {
            return Err(self
                .cursor
                .fault_here(format!("nested deeper than the limit of {MAX_NESTING}")));
        }
        let closer = match self.cursor.peek()? {
            Some('[') => ']',
            Some('{') => '}',
            _ => ')',
        };
        self.cursor.at += 1;
        Ok(Open {
            place: self.cursor.place(self.cursor.at - 1),
            closer,
            depth,
        })
    }

    fn is_at_key(&mut self) -> bool {
        let start = self.cursor.at;
        let is_compound = matches!(self.cursor.peek(), Ok(Some('(' | '[' | '{' | ')') | None));
        let is_key =
            !is_compound && self.cursor.literal().is_ok() && self.cursor.take(':') == Ok(true);
        self.cursor.at = start;
        is_key
    }

    /// Moves past the closing bracket, if it is next.
    fn closes(&mut self, open: &Open) -> Result<bool, Fault> {
        match self.cursor.peek()? {
            Some(next) if next == open.closer => self.cursor.take(next),
            Some(')' | ']' | '}') | None => Err(self.unclosed(open)),
            Some(_) => Ok(false),
        }
    }

    fn unclosed(&self, open: &Open) -> Fault {
        let (closer, line) = (open.closer, open.place.line());
        match self.cursor.rest() {
            "" => open
                .place
                .fault(format!("this is never closed with {closer}")),
            _ => self.cursor.fault_here(format!(
                "expected {closer} to close what was opened on line {line}"
            )),
        }
    }

    fn comma(&mut self, open: &Open) -> Result<(), Fault> {
        let end = self.cursor.at;
        match self.cursor.peek()? {
            Some(',') => self.cursor.take(',').map(drop),
            Some(')' | ']' | '}') | None => Ok(()),
            Some('=') => Err(self.cursor.fault_here("expected a colon")),
            Some(':') => Err(self.unclosed(open)),
            Some(_) => {
                let file = &self.cursor.file;
                // The blanks after a word have already been passed.
                let end = file.text[..end].trim_end().len();
                Err(file
                    .slip_at(self.cursor.at)
                    .unwrap_or_else(|| file.fault_at(end..end, "expected a comma here")))
            }
        }
    }

    fn items(&mut self, open: &Open) -> Result<Vec<Node>, Fault> {
        let mut items = Vec::new();
        while !self.closes(open)? {
            items.push(self.value(open.depth)?);
            self.comma(open)?;
        }
        Ok(items)
    }

    fn pairs(&mut self, open: &Open) -> Result<Vec<(Node, Node)>, Fault> {
        let mut pairs = Vec::new();
        let mut first = None;
        loop {
            self.cursor.peek()?;
            let start = self.cursor.at;
            let first = *first.get_or_insert(start);
            match self.pair(open, &mut pairs) {
                Ok(true) => {}
                Ok(false) => break,
                Err(fault) if open.depth > 1 => return Err(fault),
                Err(fault) => {
                    self.faults.push(fault);
                    if self.faults.is_full() || !self.resume(first, start) {
                        self.cursor.at = self.cursor.file.text.len();
                        break;
                    }
                }
            }
        }
        Ok(self.without_repeats(pairs))
    }

    /// Adds the next pair, broken as far as it cannot be read, and says whether there was one.
    fn pair(&mut self, open: &Open, pairs: &mut Vec<(Node, Node)>) -> Result<bool, Fault> {
        if self.closes(open)? {
            return Ok(false);
        }
        let broken = Node {
            place: self.cursor.place(self.cursor.at),
            value: Value::Broken,
        };
        let (key, value) = pairs.push_mut((broken.clone(), broken));
        *key = self.key(open)?;
        *value = self.value(open.depth)?;
        self.comma(open)?;
        Ok(true)
    }

    fn key(&mut self, open: &Open) -> Result<Node, Fault> {
        let key = self.value(open.depth)?;
        let has_colon = self.cursor.take(':')?;
        let is_field = open.closer == ')';
        match key.value {
            Value::Number(_) if !has_colon => {
                let slip = self.cursor.file.slip_at(key.place.bytes.start);
                Err(slip.unwrap_or_else(|| key.place.fault("expected a name and a colon")))
            }
            _ if !has_colon => Err(self.cursor.fault_here("expected a colon")),
            Value::Word(_) => Ok(key),
            _ if is_field => Err(key.place.fault(format!(
                "the name of a field takes no quotes; or is the ( on line {} not closed?",
                open.place.line()
            ))),
            _ => Ok(key),
        }
    }

    /// Moves to the next line after `start` that begins as the `first` pair did and is indented no
    /// further, if there is one.
    fn resume(&mut self, first: usize, start: usize) -> bool {
        let text = &self.cursor.file.text;
        let width = |blanks: &str| {
            blanks
                .chars()
                .map(|c| if c == '\t' { TAB_WIDTH } else { 1 })
                .sum::<usize>()
        };
        let before = &text[text[..first].rfind('\n').map_or(0, |at| at + 1)..first];
        let margin = if before.trim().is_empty() {
            width(before)
        } else {
            TAB_WIDTH
        };
        let is_quote = |c: char| matches!(c, '"' | '“');
        let is_quoted = text[first..].starts_with(is_quote);
        let begins_pair = |&at: &usize| {
            let (blanks, rest) =
                text[at..].split_at(text[at..].find(|c| c != ' ' && c != '\t').unwrap_or(0));
            let has_key = || {
                rest.lines().next().is_some_and(|line| {
                    line.split([',', '('])
                        .next()
                        .is_some_and(|it| it.contains(':'))
                })
            };
            width(blanks) <= margin
                && has_key()
                && rest.starts_with(|c: char| {
                    if is_quoted {
                        is_quote(c)
                    } else {
                        c.is_alphabetic()
                    }
                })
        };
        let next = text[start..]
            .match_indices('\n')
            .map(|(at, _)| start + at + 1)
            .find(begins_pair);
        next.inspect(|&at| self.cursor.at = at).is_some()
    }

    fn without_repeats(&mut self, mut pairs: Vec<(Node, Node)>) -> Vec<(Node, Node)> {
        let mut seen = HashMap::new();
        pairs.retain(|(key, _)| {
            let first = seen
                .entry(key.to_string())
                .or_insert_with(|| key.place.clone());
            let is_repeat = *first != key.place && !key.is_broken();
            if is_repeat && !self.faults.is_full() {
                let cause = format!(
                    "{key} is defined twice; the first is on line {}",
                    first.line()
                );
                self.faults.push(key.place.fault(cause));
            }
            !is_repeat
        });
        pairs
    }
}
