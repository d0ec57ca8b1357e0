//! Counting events under the names that the JSON reports give them.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::Serialize;

use super::{event_names, event_names::name_of};
use crate::{
    content::Content,
    engine::{EventKind, GameEvent, find_player},
};

/// How often each kind of event has happened, by its name in the reports.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tally(pub BTreeMap<String, u64>);

impl Tally {
    pub fn count(&mut self, world: &mut World, events: &[GameEvent]) {
        if events.iter().all(|it| it.kind == EventKind::Stepped) {
            return;
        }
        let Some(player) = find_player(world) else {
            return;
        };
        for name in events.iter().filter_map(|event| name_of(event, player)) {
            *self.0.entry(name.into_owned()).or_default() += 1;
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (name, count) in &other.0 {
            *self.0.entry(name.clone()).or_default() += count;
        }
    }

    /// Every name that can be counted with this content.
    pub fn names(content: &Content) -> Vec<String> {
        event_names::all(content)
    }

    /// Whether it is the name of a plugin's event. Those cannot be listed beforehand.
    pub fn is_custom(name: &str) -> bool {
        name.split_once('.')
            .is_some_and(|(family, _)| family == event_names::CUSTOM)
    }

    pub fn get(&self, name: &str) -> u64 {
        self.0.get(name).copied().unwrap_or(0)
    }
}
