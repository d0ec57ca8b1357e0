//! The actions that a scenario lists, and how they become the game's own.

use bevy::prelude::*;
use serde::Deserialize;

use super::Scenario;
use crate::{
    content::{
        CastStyle, Id, ItemDef, KnackDef, OathDef, Pickup, RegionDef, Skill, Slot, SpellDef,
        TalentDef, within,
    },
    engine::{
        view::{Knowledge, consult},
        *,
    },
    grid::{Cell, Direction},
    play::{activity, activity::Activity},
};

pub const MAX_TURNS: i32 = 100_000;

/// An aim is a creature's letter. One that is left out goes to the nearest creature.
#[derive(Clone, Copy, Debug, Deserialize)]
pub enum ScriptStep {
    Move(Direction),
    Wait(#[serde(deserialize_with = "within::<_, 0, MAX_TURNS>")] i32),
    Attack(Direction),
    Open(Direction),
    Close(Direction),
    Lock(Direction),
    Bar(Direction),
    /// The nth use of some terrain, counted from 0.
    Operate(Direction, #[serde(default)] u8),
    Descend,
    Ascend,
    PickUp,
    /// As auto-pickup does.
    Gather,
    Drop(Id<ItemDef>),
    Equip(Id<ItemDef>),
    Unequip(Slot),
    ToggleLight,
    Use(Id<ItemDef>, #[serde(default)] Option<char>),
    UseAt(Id<ItemDef>, Cell),
    Talent(Id<TalentDef>, #[serde(default)] Option<char>),
    Raise(Skill),
    Plan(Skill, bool),
    FollowPlan(bool),
    Shoot(char),
    Embrace,
    Release,
    Cast(Id<SpellDef>, #[serde(default)] Option<char>),
    CastAt(Id<SpellDef>, Cell),
    /// 1 is deep, and 2 is to the limit.
    CastDeep(
        Id<SpellDef>,
        char,
        #[serde(deserialize_with = "within::<_, 1, 2>")] i32,
    ),
    CastAs(Id<SpellDef>, CastStyle, #[serde(default)] Option<Cell>),
    Cut(char),
    CutAt(Cell),
    Link,
    BreakShield,
    /// To this depth, until the gateway opens or something breaks in.
    Travel(i32),
    EnterGateway,
    /// An action that a plugin adds.
    Custom(ActionName),
    Study(Id<ItemDef>),
    Swear(Id<OathDef>),
    DescendInto(Id<RegionDef>),
    Wake,
    Read(Id<ItemDef>, #[serde(default)] Option<char>),
    /// Until it is learnt, the try fails or something breaks in.
    Memorise(Id<SpellDef>),
    Forget(Id<SpellDef>),
    Loose(char),
    Pray,
    Burn(Id<ItemDef>),
    Ask(Direction, Request),
    Bid(Bidding),
    BondWarder(char),
    TakeKnack(Id<KnackDef>),
    Avoid(Cell),
    Wish(Wish),
    /// The seal, until it is whole or something breaks in.
    Mend,
    /// One of the game's own actions, which names an item by its place in the pack.
    Act(Action),
    /// To a cell, until something breaks in.
    GoTo(Cell),
    Fight,
    Explore,
    Rest,
    /// Lets the bot take this many actions.
    Bot(#[serde(deserialize_with = "within::<_, 0, MAX_TURNS>")] i32),
}

/// A step of a script, in the game's own terms.
pub enum Play {
    Act(Action),
    /// The action, and then the activity that it begins.
    Begin(Action, Activity),
    CarryOn(Activity),
    Wait(i32),
    /// So many of the bot's actions.
    Bot(i32),
}

impl ScriptStep {
    pub fn aim(self) -> Option<char> {
        match self {
            Self::Use(_, aim) | Self::Read(_, aim) | Self::Cast(_, aim) | Self::Talent(_, aim) => {
                aim
            }
            Self::Shoot(aim)
            | Self::Loose(aim)
            | Self::CastDeep(_, aim, _)
            | Self::Cut(aim)
            | Self::BondWarder(aim) => Some(aim),
            _ => None,
        }
    }

    /// What it comes to, as things now stand. `None` if there is nothing to do.
    pub fn resolve(self, world: &mut World) -> Option<Play> {
        let aim = aim_at(world, self.aim());
        self.resolve_with(world, aim, |_, _| true)
    }

    /// Whether it goes to the nearest creature if it is given no aim.
    pub fn takes_aim(self) -> bool {
        matches!(
            self,
            Self::Use(..) | Self::Read(..) | Self::Cast(..) | Self::Talent(..) | Self::CastAs(..)
        )
    }

    /// The same with this aim, for someone who can name only some kinds of item.
    pub fn resolve_with(
        self,
        world: &mut World,
        aim: Option<Cell>,
        can_name: fn(&Knowledge, Id<ItemDef>) -> bool,
    ) -> Option<Play> {
        let carried = |world: &mut World, kind| {
            let index = consult(world, |it| {
                it.me.pack.find(kind).filter(|_| can_name(it, kind))
            });
            // No pack is this long, so the rules refuse it like any other missing item.
            index.flatten().unwrap_or(PackIndex(u16::MAX.into()))
        };
        let action = match self {
            Self::Act(action) => action,
            Self::Move(way) => Action::Move(way),
            Self::Attack(way) => Action::Attack(way),
            Self::Open(way) => Action::Open(way),
            Self::Close(way) => Action::Close(way),
            Self::Lock(way) => Action::Lock(way),
            Self::Bar(way) => Action::Bar(way),
            Self::Operate(way, place) => Action::Operate(way, place),
            Self::UseAt(kind, cell) => Action::Use(carried(world, kind), Some(cell)),
            Self::Talent(talent, _) => Action::UseTalent(talent, aim),
            Self::Raise(skill) => Action::RaiseSkill(skill),
            Self::Plan(skill, is_wanted) => Action::PlanSkill(skill, is_wanted),
            Self::FollowPlan(follows) => Action::FollowPlan(follows),
            Self::Descend => Action::Descend,
            Self::Ascend => Action::Ascend,
            Self::PickUp => Action::PickUp,
            Self::Gather => Action::Gather,
            Self::Drop(kind) => Action::Drop(carried(world, kind)),
            Self::Equip(kind) => Action::Equip(carried(world, kind)),
            Self::Unequip(slot) => Action::Unequip(slot),
            Self::ToggleLight => Action::ToggleLight,
            Self::Use(kind, _) => Action::Use(carried(world, kind), aim),
            Self::Shoot(_) => {
                Action::Shoot(aim.or(consult(world, |it| it.here())).unwrap_or_default())
            }
            Self::BreakShield => Action::BreakShield,
            Self::EnterGateway => Action::EnterGateway,
            Self::Custom(name) => Action::Custom(name),
            Self::Study(kind) => Action::Study(carried(world, kind)),
            Self::DescendInto(region) => Action::DescendInto(region),
            Self::Swear(oath) => Action::Swear(oath),
            Self::Wake => Action::Wake,
            Self::Read(kind, _) => Action::Read(carried(world, kind), aim),
            Self::Forget(spell) => Action::Forget(spell),
            Self::Loose(_) => {
                Action::Loose(aim.or(consult(world, |it| it.here())).unwrap_or_default())
            }
            Self::Pray => Action::Pray,
            Self::Burn(kind) => Action::BurnBook(carried(world, kind)),
            Self::Memorise(spell) => {
                return Some(Play::Begin(Action::Memorise(spell), Activity::Memorise));
            }
            Self::Ask(way, request) => Action::Ask(way, request),
            Self::Avoid(cell) => Action::Avoid(cell),
            Self::Wish(wish) => Action::Wish(wish),
            Self::Bid(bidding) => Action::Bid(bidding),
            Self::Travel(depth) => {
                return Some(Play::Begin(
                    Action::Travel(depth),
                    Activity::Weave(FloorId::at_depth(depth)),
                ));
            }
            Self::Embrace => Action::Embrace,
            Self::Release => Action::Release,
            Self::Cast(spell, _) => Action::Cast(spell, aim),
            Self::CastDeep(spell, _, draw) => {
                Action::cast(spell, aim, CastStyle::DRAWS[draw as usize])
            }
            Self::CastAs(spell, style, cell) => Action::cast(spell, cell.or(aim), style),
            Self::Cut(_) => Action::Cut(aim.or(consult(world, |it| it.here())).unwrap_or_default()),
            Self::CutAt(cell) => Action::Cut(cell),
            Self::Link => Action::Link,
            Self::TakeKnack(knack) => Action::TakeKnack(knack),
            Self::BondWarder(_) => Action::BondWarder(aim.unwrap_or_default()),
            Self::CastAt(spell, cell) => Action::Cast(spell, Some(cell)),
            Self::Fight => consult(world, activity::fight)?.ok()?,
            Self::Wait(turns) => return Some(Play::Wait(turns)),
            Self::Mend => return Some(Play::CarryOn(Activity::Mend)),
            Self::GoTo(cell) => return Some(Play::CarryOn(Activity::Travel(cell))),
            Self::Explore => return Some(Play::CarryOn(Activity::Explore(Pickup::EVERYTHING))),
            Self::Rest => return consult(world, Activity::rest).map(Play::CarryOn),
            Self::Bot(actions) => return Some(Play::Bot(actions)),
        };
        Some(Play::Act(action))
    }
}

/// Where the lettered creature is now, or else the nearest, with the perceived before the rest.
fn aim_at(world: &mut World, letter: Option<char>) -> Option<Cell> {
    if let Some(letter) = letter {
        return Scenario::creature(world, letter)
            .and_then(|creature| world.get::<Position>(creature))
            .map(|at| at.0);
    }
    let here = consult(world, |knowledge| knowledge.here())?;
    let mut monsters =
        world.query_filtered::<(&Position, &Perceived), (With<Monster>, Without<Ally>)>();
    let rank = |(at, perceived): (&Position, &Perceived)| {
        (
            perceived.now == Perception::Unseen,
            here.squared_distance_to(at.0),
            at.0,
        )
    };
    monsters.iter(world).map(rank).min().map(|(.., cell)| cell)
}
