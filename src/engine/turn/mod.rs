//! The turn: what is being resolved, and the rules that take part in it.

mod driving;
mod headcount;
mod rules;
mod scheduler;
mod stage;
mod unknown_ids;
mod when;

use bevy::{
    ecs::{
        schedule::{ScheduleLabel, SingleThreadedExecutor},
        system::SystemParam,
    },
    prelude::*,
};

use super::{
    AbilityUsed, Action, EffectOnCell, EventKind, GameEvent, Impact, Lighting, MonsterMemory,
    Noise, Refusal, Sensed, Sight, TURN_ENERGY,
};
use crate::engine::Casting;

pub use self::{driving::*, rules::*, scheduler::*, stage::*, when::*};

/// Runs whenever the game comes back to the player, to work out what is shown to them.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Present;

pub fn turn_plugin(app: &mut App) {
    let mut present = Schedule::new(Present);
    // Its few systems are too short to gain from threads.
    present.set_executor(SingleThreadedExecutor::new());

    // Not `add_message`: that would clear them by the frame, and a turn clears its own.
    app.add_schedule(present)
        .init_resource::<TurnRules>()
        .init_resource::<Handled>()
        .init_resource::<Messages<GameEvent>>()
        .init_resource::<Messages<AbilityUsed>>()
        .init_resource::<Messages<Impact>>()
        .init_resource::<Messages<EffectOnCell>>()
        .init_resource::<Messages<Noise>>()
        .init_resource::<MonsterMemory>()
        .init_resource::<CurrentAction>()
        .init_resource::<PlayerAction>()
        .init_resource::<RecentEvents>()
        .init_resource::<Lighting>()
        .init_resource::<Sensed>()
        .init_resource::<Sight>()
        .add_plugins((scheduler::plugin, unknown_ids::plugin));
}

/// What the player will do when their turn comes.
#[derive(Resource, Default)]
pub struct PlayerAction(pub Option<Action>);

/// Every event since the player's last action began.
#[derive(Resource, Default)]
pub struct RecentEvents(pub Vec<GameEvent>);

/// What this pass through the [`Stage`]s is about.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum CurrentAction {
    #[default]
    Undecided,
    AwaitingPlayer,
    RoundEnds,
    /// Both at once: the upkeep came to nothing and the player is next, which saves a whole pass.
    RoundEndsAwaitingPlayer,
    /// Someone has been thrown onto a trap or over an edge, or changes shape.
    Mishap,
    Act(Act),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Act {
    pub actor: Entity,
    /// `None` once it is refused or cut short.
    pub action: Option<Action>,
    /// The energy that it takes; 0 if it was refused.
    pub energy: i32,
}

impl CurrentAction {
    pub fn act(actor: Entity, action: Action) -> Self {
        Self::Act(Act {
            actor,
            action: Some(action),
            energy: if action.is_free() { 0 } else { TURN_ENERGY },
        })
    }

    /// The action that is going ahead, if there is one.
    pub fn action(self) -> Option<Action> {
        match self {
            Self::Act(act) => act.action,
            _ => None,
        }
    }

    pub fn ends_round(self) -> bool {
        matches!(self, Self::RoundEnds | Self::RoundEndsAwaitingPlayer)
    }

    pub fn awaits_player(self) -> bool {
        matches!(self, Self::AwaitingPlayer | Self::RoundEndsAwaitingPlayer)
    }

    /// Whether `creature` did something in this pass that took time.
    pub fn was_spent_by(self, creature: Entity) -> bool {
        matches!(self, Self::Act(act) if act.actor == creature && act.energy > 0)
    }
}

/// The action being resolved, and the ways in which a system can answer it.
#[derive(SystemParam)]
pub struct Acting<'w> {
    current: ResMut<'w, CurrentAction>,
    pub(crate) events: MessageWriter<'w, GameEvent>,
}

impl Acting<'_> {
    /// Who is acting and what they do, unless it has been refused or cut short.
    pub fn get(&self) -> Option<(Entity, Action)> {
        match *self.current {
            CurrentAction::Act(act) => Some((act.actor, act.action?)),
            _ => None,
        }
    }

    /// The same, for a cast: its spell, aim and style.
    pub(crate) fn casting(&self) -> Option<(Entity, Casting)> {
        self.get()
            .and_then(|(actor, action)| Some((actor, action.casting()?)))
    }

    /// Reports something about the actor.
    pub fn report(&mut self, kind: impl Into<EventKind>) {
        if let CurrentAction::Act(act) = *self.current {
            self.events.write(kind.into().of(act.actor));
        }
    }

    /// Ends the action at no cost, if `verdict` is against it.
    pub fn require<T>(&mut self, verdict: Result<T, Refusal>) {
        if let Err(refusal) = verdict {
            self.refuse(EventKind::Refused(refusal));
        }
    }

    /// Ends the action at no cost, and reports why.
    pub fn refuse(&mut self, reason: impl Into<EventKind>) {
        self.report(reason);
        self.edit(|act| (act.action, act.energy) = (None, 0));
    }

    /// Ends the action, though its time is spent.
    pub fn cut_short(&mut self) {
        self.edit(|act| act.action = None);
    }

    /// Turns the action into another, which the later rules then see.
    pub fn replace(&mut self, action: Action) {
        self.edit(|act| act.action = Some(action));
    }

    /// Sets the energy that the action takes. An ordinary turn is 100.
    pub fn takes(&mut self, energy: i32) {
        self.edit(|act| act.energy = energy);
    }

    fn edit(&mut self, change: impl FnOnce(&mut Act)) {
        if let CurrentAction::Act(act) = &mut *self.current {
            change(act);
        }
    }
}

/// `Ok` if `holds`, and otherwise the refusal.
pub fn ensure(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}
