//! Laying a mod's tree over the one below.

use std::{
    collections::{HashMap, HashSet},
    mem,
};

use super::{Faults, Node, Value, fault::suggestion};

const REMOVE: &str = "Remove";
pub(super) const REPLACE: &str = "Replace";

/// What lasts from one mod's changes to a file to the next one's.
pub struct Overlay<'a> {
    pub faults: &'a mut Faults,
    /// The keys that lead to what is being changed.
    pub(super) path: Vec<String>,
    /// With the path of its list, so that two mods can take the same thing out of one.
    pub(super) taken_out: HashSet<(Vec<String>, String)>,
}

impl<'a> Overlay<'a> {
    pub fn new(faults: &'a mut Faults) -> Self {
        Self {
            faults,
            path: Vec::new(),
            taken_out: HashSet::new(),
        }
    }
}

impl Node {
    /// Whether laying it over another changes that field by field.
    pub fn is_merged(&self) -> bool {
        self.label() != Some(REPLACE)
            && (matches!(self.value, Value::Struct(..) | Value::Map(_)) || self.to_string() == "()")
    }

    /// Fields and entries are merged by name, and anything else is replaced. `Remove` takes one
    /// away, and `Replace(…)` keeps nothing of what was there.
    pub fn overlay(&mut self, mut patch: Self, overlay: &mut Overlay) {
        if patch.unwrap_replacement() {
            self.value = Value::Broken;
        }
        if patch.is_list_change() {
            return self.change_list(patch, overlay);
        }
        let is_same_kind = self
            .label()
            .zip(patch.label())
            .is_none_or(|(old, new)| old == new);
        let is_empty =
            |node: &Self| matches!(&node.value, Value::Tuple(None, items) if items.is_empty());
        let is_alike = match (&self.value, &patch.value) {
            // Empty brackets change nothing, but what is wrong here is now the mod's.
            (Value::Map(_), _) if is_empty(&patch) => true,
            (Value::Struct(..), Value::Tuple(_, items)) => {
                is_same_kind && items.iter().all(is_empty)
            }
            (Value::Struct(..), Value::Map(pairs)) => pairs.is_empty(),
            (Value::Struct(..), Value::Struct(..)) => is_same_kind,
            (Value::Map(_), Value::Map(_)) => true,
            _ => false,
        };
        let changes = patch.pairs_mut().map(mem::take).unwrap_or_default();
        if is_alike {
            // Reading checks the name, which may be a slip for `Replace`.
            if let (Value::Struct(name, _), Some(label)) = (&mut self.value, patch.label()) {
                *name = Some(label.into());
            }
            self.place = patch.place;
        } else {
            *self = patch;
        }
        if let Some(pairs) = self.pairs_mut() {
            apply(pairs, changes, overlay);
        }
    }

    /// Turns `Replace(x)` into `x`, and says whether it did.
    fn unwrap_replacement(&mut self) -> bool {
        match &mut self.value {
            Value::Struct(name, _) if name.as_deref() == Some(REPLACE) => *name = None,
            Value::Tuple(Some(name), items) if name == REPLACE && items.len() == 1 => {
                *self = items.remove(0)
            }
            // `Shop(Replace(…))` is `Replace(Shop(…))`.
            Value::Tuple(Some(name), items)
                if items.len() == 1 && items[0].label() == Some(REPLACE) =>
            {
                let (name, mut inner) = (name.clone(), items.remove(0));
                inner.unwrap_replacement();
                self.value = Value::Tuple(Some(name), vec![inner]);
                *self = self.clone().simplified();
            }
            _ => return false,
        }
        true
    }
}

fn apply(pairs: &mut Vec<(Node, Node)>, changes: Vec<(Node, Node)>, overlay: &mut Overlay) {
    let positions: HashMap<_, _> = pairs
        .iter()
        .map(|(key, _)| key.to_string())
        .zip(0..)
        .collect();
    let mut removed = Vec::new();
    for (key, change) in changes {
        let position: Option<usize> = positions.get(&key.to_string()).copied();
        let is_removal = matches!(&change.value, Value::Word(word) if word == REMOVE);
        overlay.path.push(key.to_string());
        match (position, is_removal) {
            (Some(position), true) => removed.push(position),
            (Some(position), false) => {
                pairs[position].0 = key;
                pairs[position].1.overlay(change, overlay);
            }
            (None, true) if overlay.faults.is_full() => {}
            (None, true) => {
                let known = pairs.iter().filter_map(|(key, _)| key.name());
                let hint = suggestion(key.name().unwrap_or_default(), known);
                overlay.faults.push(
                    key.place
                        .fault(format!("there is no {key} to remove{hint}")),
                );
            }
            (None, false) => {
                let mut fresh = Node {
                    place: change.place.clone(),
                    value: Value::Broken,
                };
                fresh.overlay(change, overlay);
                pairs.push((key, fresh));
            }
        }
        overlay.path.pop();
    }
    removed.sort_unstable();
    let mut positions = 0..;
    pairs.retain(|_| {
        positions
            .next()
            .is_some_and(|it| removed.binary_search(&it).is_err())
    });
}
