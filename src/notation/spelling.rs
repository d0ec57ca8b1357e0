//! RON has several ways to write one thing. The tree holds only one, so that they all merge alike.

use super::{Node, Value, merge::REPLACE};

impl Node {
    /// `Some(x)` as `x`, and `Name((field: x))` as `Name(field: x)`. Its parts are simple already.
    pub(super) fn simplified(mut self) -> Self {
        match &mut self.value {
            Value::Tuple(Some(name), items) if name == "Some" && items.len() == 1 => {
                return items.remove(0);
            }
            Value::Tuple(name, _) | Value::Struct(name, _) if name.as_deref() == Some("Some") => {
                *name = None
            }
            Value::Tuple(Some(outer), items) if outer != REPLACE => match items.as_mut_slice() {
                [
                    Self {
                        value: Value::Struct(inner, pairs),
                        ..
                    },
                ] if inner.as_ref().is_none_or(|it| it == outer) => {
                    self.value = Value::Struct(Some(outer.clone()), std::mem::take(pairs));
                }
                _ => {}
            },
            _ => {}
        }
        self
    }

    /// The word before its brackets.
    pub fn label(&self) -> Option<&str> {
        match &self.value {
            Value::Tuple(name, _) | Value::Struct(name, _) => name.as_deref(),
            _ => None,
        }
    }

    /// The same, with no word before its brackets.
    pub(super) fn unlabelled(&self) -> Self {
        let mut node = self.clone();
        if let Value::Tuple(name, _) | Value::Struct(name, _) = &mut node.value {
            *name = None;
        }
        node
    }
}
