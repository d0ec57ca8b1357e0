//! What a rule answers.

use bevy::{
    ecs::{schedule::BoxedCondition, system::SystemParam},
    prelude::*,
};

use super::headcount::Headcount;
use crate::{
    content::Effect,
    engine::{
        Action, CurrentAction, Dead, EffectOnCell, EventKind, GameEvent, Impact, Player,
        RecentEvents, Run,
    },
};

/// The passes in which a rule runs. Most rules have nothing to do in most passes, and fetching a
/// system's parameters costs far more than skipping it.
pub struct When {
    pub(super) occasion: Occasion,
    pub(super) condition: Option<BoxedCondition>,
    pub(super) count_bearers: Option<fn(&mut World) -> Headcount>,
}

#[derive(Clone, Copy)]
pub(super) enum Occasion {
    Always,
    AnyAction,
    Action(fn(Action) -> bool),
    AnyEffect,
    Effect(fn(Effect) -> bool),
    Event(fn(&EventKind) -> bool),
    RoundEnd,
}

impl From<Occasion> for When {
    fn from(occasion: Occasion) -> Self {
        Self {
            occasion,
            condition: None,
            count_bearers: None,
        }
    }
}

impl When {
    /// In every pass.
    pub fn always() -> Self {
        Occasion::Always.into()
    }

    /// While an action of which this is true is going ahead. From [`Stage::Perform`](super::Stage::Perform) on,
    /// it marks the rule as one that carries that action out.
    pub fn action(is_wanted: fn(Action) -> bool) -> Self {
        Occasion::Action(is_wanted).into()
    }

    /// While any action is going ahead.
    pub fn any_action() -> Self {
        Occasion::AnyAction.into()
    }

    /// Once an effect of which this is true has reached a creature or a cell. It marks the rule as
    /// one that applies that effect. The rule reads every [`Impact`] of the pass, and picks out its own.
    pub fn effect(is_wanted: fn(Effect) -> bool) -> Self {
        Occasion::Effect(is_wanted).into()
    }

    /// Once any effect has reached a creature or a cell.
    pub fn any_effect() -> Self {
        Occasion::AnyEffect.into()
    }

    /// Once an event of which this is true has happened in the pass.
    pub fn event(is_wanted: fn(&EventKind) -> bool) -> Self {
        Occasion::Event(is_wanted).into()
    }

    /// At the end of each round, which comes just before the player's next turn.
    pub fn round_ends() -> Self {
        Occasion::RoundEnd.into()
    }

    /// In every pass in which this run condition holds.
    pub fn holds<M>(condition: impl SystemCondition<M>) -> Self {
        Self::always().only_if(condition)
    }

    /// Narrows it to the passes in which this run condition holds too. It replaces any earlier one.
    pub fn only_if<M>(self, condition: impl SystemCondition<M>) -> Self {
        Self {
            condition: Some(Box::new(IntoSystem::into_system(condition))),
            ..self
        }
    }

    /// Narrows it to the passes in which some entity has this component, at far less cost than a run condition.
    pub(crate) fn while_any<C: Component>(self) -> Self {
        Self {
            count_bearers: Some(Headcount::of::<C>),
            ..self
        }
    }

    pub(super) fn is_unconditional(&self) -> bool {
        matches!(self.occasion, Occasion::Always) && self.condition.is_none()
    }

    /// Once anything has happened in the pass but a step.
    pub(crate) fn news() -> Self {
        Self::event(is_news)
    }

    /// As [`Self::news`], and also in a pass that may change things with no event to tell of it.
    pub(crate) fn anything_changes() -> Self {
        Self::holds(there_is_news.or_eager(changes_unannounced))
    }

    /// While anything but a step, a wait or a blow is going ahead.
    pub(crate) fn rare_action() -> Self {
        Self::action(|action| !action.is_plain())
    }

    /// While a slain creature is still on the floor, which it leaves in the pass that tells of its death.
    pub(crate) fn someone_is_dead() -> Self {
        Self::news().while_any::<Dead>()
    }
}

/// [`When::action`] for the actions that match a pattern.
macro_rules! on_action {
    ($pattern:pat) => {
        $crate::engine::When::action(|action| matches!(action, $pattern))
    };
}

/// [`When::effect`] for the effects that match a pattern.
macro_rules! on_effect {
    ($pattern:pat) => {
        $crate::engine::When::effect(|effect| matches!(effect, $pattern))
    };
}

/// [`When::event`] for the events that match a pattern.
macro_rules! on_event {
    ($pattern:pat) => {
        $crate::engine::When::event(|event| matches!(event, $pattern))
    };
}

pub(crate) use on_action;
pub(crate) use on_effect;
pub(crate) use on_event;

/// What has happened so far in a pass.
#[derive(SystemParam)]
pub(super) struct Pass<'w> {
    current: Res<'w, CurrentAction>,
    impacts: Res<'w, Messages<Impact>>,
    on_cells: Res<'w, Messages<EffectOnCell>>,
    events: Res<'w, Messages<GameEvent>>,
}

impl Pass<'_> {
    pub fn offers(&self, occasion: Occasion) -> bool {
        match occasion {
            Occasion::Always => true,
            Occasion::AnyAction => self.current.action().is_some(),
            Occasion::Action(is_wanted) => self.current.action().is_some_and(is_wanted),
            Occasion::AnyEffect => self.effects().next().is_some(),
            Occasion::Effect(is_wanted) => self.effects().any(is_wanted),
            Occasion::Event(is_wanted) => self
                .events
                .iter_current_update_messages()
                .any(|it| is_wanted(&it.kind)),
            Occasion::RoundEnd => self.current.ends_round(),
        }
    }

    fn effects(&self) -> impl Iterator<Item = Effect> {
        let on_creatures = self
            .impacts
            .iter_current_update_messages()
            .map(|it| it.effect);
        on_creatures.chain(
            self.on_cells
                .iter_current_update_messages()
                .map(|it| it.effect),
        )
    }
}

fn is_news(event: &EventKind) -> bool {
    *event != EventKind::Stepped
}

/// Whether anything has happened so far in this pass but a step.
pub fn there_is_news(events: Res<Messages<GameEvent>>) -> bool {
    events
        .iter_current_update_messages()
        .any(|it| is_news(&it.kind))
}

/// Holds in the last pass before the player's action, if there has been more than steps since their last.
pub fn news_reaches_player() -> impl SystemCondition<()> {
    IntoSystem::into_system(has_news_for_player.or_eager(changes_unannounced))
}

/// The end of a game counts as coming back to the player.
fn has_news_for_player(
    current: Res<CurrentAction>,
    run: Res<Run>,
    recent: Res<RecentEvents>,
    events: Res<Messages<GameEvent>>,
) -> bool {
    (current.awaits_player() || run.outcome.is_some())
        && (recent.0.iter().any(|it| is_news(&it.kind)) || there_is_news(events))
}

/// A wish, or the first pass of a game, a scene or a loaded save: no event need tell what these change.
fn changes_unannounced(current: Res<CurrentAction>, players: Query<(), Added<Player>>) -> bool {
    matches!(current.action(), Some(Action::Wish(_))) || !players.is_empty()
}

/// Whether this pass ends with the player's being asked for an action.
pub fn awaits_player(current: Res<CurrentAction>) -> bool {
    current.awaits_player()
}
