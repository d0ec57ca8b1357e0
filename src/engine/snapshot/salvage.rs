//! A snapshot under other content: with renamed ids followed, and without whatever is gone.

use serde::{Serialize, de::DeserializeOwned};

use super::{FloorSnapshot, Live, SavedComponents, Snapshot, StoredFloor};
use crate::content::Content;

fn salvaged<T: Serialize + DeserializeOwned>(value: &T, content: &Content) -> Option<T> {
    content.salvaged(serde_json::to_value(value).ok()?)
}

impl Snapshot {
    /// `None` if the player is somewhere that is gone.
    pub fn salvaged(&self, saved: &SavedComponents, content: &Content) -> Option<Self> {
        let Live {
            run,
            bones,
            unidentified,
            players,
            floor,
            ..
        } = &self.live;
        let live = Live {
            run: salvaged(run, content)?,
            bones: salvaged(bones, content)?,
            unidentified: salvaged(unidentified, content)?,
            players: players
                .iter()
                .filter_map(|it| saved.salvaged(it, content))
                .collect(),
            floor: floor.salvaged(saved, content)?,
            ..self.live.clone()
        };
        let stored = self.stored.iter().filter_map(|(id, it)| {
            Some((
                salvaged(id, content)?,
                StoredFloor::new(it.floor.salvaged(saved, content)?, it.left_on),
            ))
        });
        Some(Self {
            live,
            stored: stored.collect(),
        })
    }
}

impl FloorSnapshot {
    fn salvaged(&self, saved: &SavedComponents, content: &Content) -> Option<Self> {
        Some(Self {
            layout: salvaged(&self.layout, content)?,
            known: salvaged(&self.known, content)?,
            entities: self
                .entities
                .iter()
                .filter_map(|it| saved.salvaged(it, content))
                .collect(),
            ..self.clone()
        })
    }
}
