//! The schedule that resolves one action, and the order in which plugins take part in it.

use bevy::{
    ecs::{
        schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
        system::SystemParam,
    },
    prelude::*,
};

use super::{
    Action, EventKind, GameEvent, Impact, Lighting, MonsterMemory, Noise, Refusal, Sensed, Sight,
    Splash, TURN_ENERGY, Unleash,
};

/// One run of this resolves one action of one actor, or the upkeep at the end of a round.
///
/// It rejects any two systems whose order matters and is not stated.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn;

/// Runs whenever the game comes back to the player, to work out what is shown to them.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Present;

/// The parts of a [`Turn`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Whose turn is it, and what do they try?
    Decide,
    /// May they?
    Validate,
    /// They do it.
    Resolve,
    /// What it does to others.
    Effects,
    /// What follows from a death, or from leaving the floor.
    Deaths,
    /// Who now knows what.
    Perceive,
}

/// The runs in which a system has anything to do. Most have nothing in most runs, and fetching a
/// system's parameters costs far more than skipping it. Each of these is tested once a run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Only {
    /// Any action but a step, a wait or a blow. For systems from [`Step::CheckSource`] on.
    OnRareAction,
    AtRoundEnd,
    /// An [`Impact`] or a [`Splash`]. For systems from [`Step::Wound`] on.
    OnImpact,
    /// For systems from [`Step::Dismiss`] on.
    OnDeath,
    /// The last run before the player's action, if there has been more than steps since their last.
    /// For systems after [`Step::HandOver`].
    AfterNews,
}

/// Declares [`Step`], and chains its variants within their phases in the order given.
macro_rules! steps {
    ($($phase:ident: [$($step:ident,)*])*) => {
        /// The order within each [`Phase`]. Plugins never name each other's systems, only these.
        #[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Step {
            $($($step,)*)*
        }

        const STEPS: &[(Phase, &[Step])] = &[$((Phase::$phase, &[$(Step::$step,)*]),)*];
    };
}

steps! {
    Decide: [
        ChangeShape,
        Interrupt, MonstersChoose, CallActor,
    ]
    Validate: [
        CheckIds, Interpret, Steer, CheckOaths, CheckPlain, CheckSource, CheckDream, Check,
    ]
    Resolve: [
        Defy, PerformPlain, DrawOnSource, Try, OpenWell, Perform, Memorise, Linger, Billow, Mend, Sicken,
        Madden, Chafe, Wander,
    ]
    Effects: [
        Tread, Spread, Wound, Afflict, Displace, Scramble, Fill, Build, Shine, Pocket, Scorch,
        Transmute, Store, Shield, Tire, Practise, Leash, Rouse, Conjure, Bind, Distract,
    ]
    Deaths: [
        Dismiss, Loot, GhostsFall, Reward, Record, Train, KeepPace, SpendEnergy, Travel, Gate, Cross,
        Grant, Dream, Revive, HandOver, Stain, Judge, GhostsRise, Story, Claim, Restock,
    ]
    Perceive: [
        DeriveStats, Look, Detect, KeepShields, Notice, Reveal, Witness, Learn, Tidy,
    ]
}

pub fn turn_plugin(app: &mut App) {
    use Step::*;
    let mut turn = Schedule::new(Turn);
    // Most systems have nothing to do in any one run, so threads would cost more than they save.
    turn.set_executor(SingleThreadedExecutor::new());
    turn.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..default()
    });
    turn.configure_sets((
        (
            Phase::Decide,
            Phase::Validate.run_if(someone_acts),
            Phase::Resolve,
            Phase::Effects,
            Phase::Deaths,
            Phase::Perceive,
        )
            .chain(),
        // A run has one action, and each system in these has kinds of action or item to itself.
        // Where two checks both refuse, the order picks only the message.
        Check.ambiguous_with(Check),
        Perform.ambiguous_with(Perform),
        PerformPlain.ambiguous_with(PerformPlain),
        (Defy, PerformPlain).run_if(someone_acts),
        (
            CheckSource,
            CheckDream,
            Check,
            DrawOnSource,
            Try,
            OpenWell,
            Perform,
            Memorise,
        )
            .in_set(Only::OnRareAction),
        (Linger, Billow, Mend, Chafe, Wander, HandOver).in_set(Only::AtRoundEnd),
        (
            Wound, Afflict, Displace, Fill, Build, Shine, Scorch, Transmute, Store, Shield,
            Practise, Rouse,
        )
            .in_set(Only::OnImpact),
        Spread.run_if(|unleashed: Res<Messages<Unleash>>| !unleashed.is_empty()),
        (Dismiss, GhostsFall, Reward, Record, Revive).in_set(Only::OnDeath),
        (Travel, Gate).run_if(not(awaits_player)),
        Scramble.run_if(there_is_news),
        Stain.run_if(awaits_player.or_else(there_is_news)),
        (Judge, GhostsRise).run_if(there_is_news.or_eager(changes_unannounced)),
        Witness.run_if(|events: Res<Messages<GameEvent>>| !events.is_empty()),
    ));
    turn.configure_sets((
        Only::OnRareAction.run_if(action_is(|action| !action.is_plain())),
        Only::AtRoundEnd.run_if(round_ends),
        Only::OnImpact.run_if(something_lands),
        Only::OnDeath.run_if(any_with_component::<super::Dead>),
        Only::AfterNews.run_if(has_news_for_player.or_eager(changes_unannounced)),
    ));

    for &(phase, steps) in STEPS {
        for (index, &step) in steps.iter().enumerate() {
            turn.configure_sets(step.in_set(phase));
            if let Some(&next) = steps.get(index + 1) {
                turn.configure_sets(step.before(next));
            }
        }
    }

    let mut present = Schedule::new(Present);
    present.set_executor(SingleThreadedExecutor::new());

    // Not `add_message`: that would clear them by the frame, and a turn clears its own.
    app.add_schedule(turn)
        .add_schedule(present)
        .init_resource::<Messages<GameEvent>>()
        .init_resource::<Messages<Unleash>>()
        .init_resource::<Messages<Impact>>()
        .init_resource::<Messages<Splash>>()
        .init_resource::<Messages<Noise>>()
        .init_resource::<MonsterMemory>()
        .init_resource::<Moment>()
        .init_resource::<PlayerAction>()
        .init_resource::<Chronicle>()
        .init_resource::<Lighting>()
        .init_resource::<Sensed>()
        .init_resource::<Sight>();
}

/// What the player will do when their turn comes.
#[derive(Resource, Default)]
pub struct PlayerAction(pub Option<Action>);

/// Every event since the player's last action began.
#[derive(Resource, Default)]
pub struct Chronicle(pub Vec<GameEvent>);

/// What this run of [`Turn`] is about.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Moment {
    #[default]
    Undecided,
    AwaitingPlayer,
    RoundEnds,
    /// Both at once: the upkeep came to nothing and the player is next, which saves a whole run.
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

impl Moment {
    pub fn act(actor: Entity, action: Action) -> Self {
        Self::Act(Act {
            actor,
            action: Some(action),
            energy: if action.is_free() { 0 } else { TURN_ENERGY },
        })
    }

    pub fn ends_round(self) -> bool {
        matches!(self, Self::RoundEnds | Self::RoundEndsAwaitingPlayer)
    }

    pub fn awaits_player(self) -> bool {
        matches!(self, Self::AwaitingPlayer | Self::RoundEndsAwaitingPlayer)
    }

    /// Whether `creature` did something in this run that took time.
    pub fn was_spent_by(self, creature: Entity) -> bool {
        matches!(self, Self::Act(act) if act.actor == creature && act.energy > 0)
    }
}

fn someone_acts(moment: Res<Moment>) -> bool {
    matches!(
        *moment,
        Moment::Act(Act {
            action: Some(_),
            ..
        })
    )
}

/// A run condition for systems that have to do with only some actions.
pub fn action_is(is_wanted: fn(Action) -> bool) -> impl Fn(Res<Moment>) -> bool + Clone {
    move |moment| matches!(*moment, Moment::Act(act) if act.action.is_some_and(is_wanted))
}

fn something_lands(impacts: Res<Messages<Impact>>, splashes: Res<Messages<Splash>>) -> bool {
    !(impacts.is_empty() && splashes.is_empty())
}

fn is_news(event: &GameEvent) -> bool {
    event.kind != EventKind::Stepped
}

/// Whether anything has happened so far in this run but a step.
pub fn there_is_news(events: Res<Messages<GameEvent>>) -> bool {
    events.iter_current_update_messages().any(is_news)
}

/// The end of a game counts as coming back to the player.
fn has_news_for_player(
    moment: Res<Moment>,
    run: Res<super::Run>,
    chronicle: Res<Chronicle>,
    events: Res<Messages<GameEvent>>,
) -> bool {
    (moment.awaits_player() || run.outcome.is_some())
        && (chronicle.0.iter().any(is_news) || there_is_news(events))
}

/// A wish, or the first run of a game, a scene or a loaded save: no event need tell what these change.
fn changes_unannounced(moment: Res<Moment>, players: Query<(), Added<super::Player>>) -> bool {
    matches!(
        *moment,
        Moment::Act(Act {
            action: Some(Action::Wish(_)),
            ..
        })
    ) || !players.is_empty()
}

fn awaits_player(moment: Res<Moment>) -> bool {
    moment.awaits_player()
}

fn round_ends(moment: Res<Moment>) -> bool {
    moment.ends_round()
}

/// The action being resolved, and the ways in which a system can answer it.
#[derive(SystemParam)]
pub struct Acting<'w> {
    moment: ResMut<'w, Moment>,
    pub events: MessageWriter<'w, GameEvent>,
}

impl Acting<'_> {
    pub fn get(&self) -> Option<(Entity, Action)> {
        match *self.moment {
            Moment::Act(act) => Some((act.actor, act.action?)),
            _ => None,
        }
    }

    /// Reports something about the actor.
    pub fn report(&mut self, kind: EventKind) {
        if let Moment::Act(act) = *self.moment {
            self.events.write(kind.of(act.actor));
        }
    }

    /// Ends the action at no cost, if `verdict` is against it.
    pub fn require<T>(&mut self, verdict: Result<T, Refusal>) {
        if let Err(refusal) = verdict {
            self.report(EventKind::Refused(refusal));
            self.edit(|act| (act.action, act.energy) = (None, 0));
        }
    }

    /// Ends the action, though its time is spent.
    pub fn cut_short(&mut self) {
        self.edit(|act| act.action = None);
    }

    pub fn replace(&mut self, action: Action) {
        self.edit(|act| act.action = Some(action));
    }

    pub fn takes(&mut self, energy: i32) {
        self.edit(|act| act.energy = energy);
    }

    fn edit(&mut self, change: impl FnOnce(&mut Act)) {
        if let Moment::Act(act) = &mut *self.moment {
            change(act);
        }
    }
}

/// `Ok` if `holds`, and otherwise the refusal.
pub fn ensure(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}
