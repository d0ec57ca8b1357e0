//! The time that triggers need between goings off.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{Trigger, TriggerId},
    engine::SaveComponent,
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.save_component::<TriggerCooldowns>("trigger_cooldowns");
}

/// On a creature, those of its own triggers. One other entity on a floor holds those of all its terrain.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct TriggerCooldowns(Vec<Resting>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Resting {
    trigger: TriggerId,
    /// For terrain.
    cell: Option<Cell>,
    /// A round, or for ever.
    until: Option<u64>,
}

impl TriggerCooldowns {
    pub fn is_resting(&self, trigger: TriggerId, cell: Option<Cell>, round: u64) -> bool {
        self.0.iter().any(|it| {
            (it.trigger, it.cell) == (trigger, cell) && it.until.is_none_or(|until| round < until)
        })
    }

    pub fn start(&mut self, id: TriggerId, trigger: &Trigger, cell: Option<Cell>, round: u64) {
        self.0
            .retain(|it| it.until.is_none_or(|until| round < until));
        let until = (!trigger.once).then_some(round + trigger.cooldown as u64);
        self.0.push(Resting {
            trigger: id,
            cell,
            until,
        });
    }
}
