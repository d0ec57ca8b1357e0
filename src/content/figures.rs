//! The numbers and names in the rules, so that help can quote them and never go stale.

use std::collections::BTreeMap;

use super::{Faults, Keymap, Language, Order, TextFile, files::Files, layers::Layered};
use crate::notation::{Node, Value, fault::suggestion};

const QUOTED: [&str; 4] = ["rules", "campaign", "books", "ghosts"];

/// Each number or text under its file and path, as `rules.source.certain_from`.
#[derive(Clone, Debug, Default)]
pub struct Figures(BTreeMap<String, String>);

impl Figures {
    pub(super) fn load(files: &Files, language: &Language) -> Self {
        let mut figures = Self::default();
        for name in QUOTED {
            // Whatever is wrong with these is reported on loading them as content.
            if let Some(mut file) =
                Layered::load(files, &format!("data/{name}.ron"), &mut Faults::default())
            {
                language.translate(name, &mut file.tree);
                figures.gather(name.into(), &file.tree);
            }
        }
        figures
    }

    fn gather(&mut self, path: String, node: &Node) {
        for (key, value) in node.pairs() {
            self.gather(format!("{path}.{}", key.name().unwrap_or_default()), value);
        }
        match &node.value {
            Value::Tuple(_, items) => (items.iter().zip(1..))
                .for_each(|(item, nth)| self.gather(format!("{path}.{nth}"), item)),
            Value::Number(it) | Value::Text(it) => _ = self.0.insert(path, it.clone()),
            Value::Broken => _ = self.0.insert(path, String::new()),
            _ => {}
        }
    }

    /// `text` with each `{rules.source.certain_from}` and `{key.embrace}` filled in.
    pub fn word(&self, text: &str, keymap: &Keymap) -> String {
        let (mut worded, mut done) = (String::new(), 0);
        for (at, slot) in slots(text) {
            let key = || {
                Order::all()
                    .find(|order| order.slot() == slot)
                    .map(|order| format!("[{}]", keymap.label(order)))
            };
            if let Some(value) = self.0.get(slot).cloned().or_else(key) {
                worded.extend([&text[done..at], &value]);
                done = at + slot.len() + "{}".len();
            }
        }
        worded + &text[done..]
    }

    /// Reports each slot in a file that nothing would fill.
    pub(super) fn check(&self, file: &TextFile, faults: &mut Faults) {
        let keys: Vec<_> = Order::all().map(Order::slot).collect();
        let known = || self.0.keys().chain(&keys).map(String::as_str);
        for (at, slot) in slots(&file.text) {
            if !faults.is_full() && !known().any(|it| it == slot) {
                let cause = format!(
                    "there is no number or key {slot:?}{}",
                    suggestion(slot, known())
                );
                faults.push(file.fault_at(at + 1..at + 1 + slot.len(), cause));
            }
        }
    }
}

/// Where each `{dotted.name}` begins, and the name.
fn slots(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices('{').filter_map(|(at, _)| {
        let rest = &text[at + 1..];
        let (name, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '.')?);
        (after.starts_with('}') && name.contains('.')).then_some((at, name))
    })
}
