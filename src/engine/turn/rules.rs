//! Registering rules, and running those that a pass calls for.

use std::{
    any::{TypeId, type_name},
    panic,
};

use bevy::{
    ecs::{
        schedule::BoxedCondition,
        system::{BoxedSystem, RunSystemError, SystemState},
    },
    platform::collections::HashMap,
    prelude::*,
};

use super::{
    headcount::Headcount,
    when::{Occasion, Pass},
};
use crate::{
    content::Effect,
    engine::{Action, CurrentAction, Stage, When},
};

/// Adds rules to the turn. A rule is an ordinary Bevy system, and its commands are applied as soon as it has run.
///
/// No two rules are ever unordered. They run by [`Stage`], and within one in the order in which they were added,
/// except that the game's own plugins keep their places whenever they are added.
pub trait AddRule {
    /// Adds a rule to the end of a stage.
    fn add_rule<M, S: IntoSystem<(), (), M> + 'static>(
        &mut self,
        stage: Stage,
        when: When,
        rule: S,
    ) -> &mut Self;

    /// Adds a rule just before another, in that one's stage.
    ///
    /// # Panics
    ///
    /// If `later` has not been added.
    fn add_rule_before<L: 'static, M, S: IntoSystem<(), (), M> + 'static>(
        &mut self,
        later: L,
        when: When,
        rule: S,
    ) -> &mut Self;
}

impl AddRule for App {
    fn add_rule<M, S: IntoSystem<(), (), M> + 'static>(
        &mut self,
        stage: Stage,
        when: When,
        rule: S,
    ) -> &mut Self {
        let rules = self.world_mut().get_resource_or_init::<TurnRules>();
        let rank = rules.rank;
        let place = rules
            .list
            .partition_point(|it| (it.stage, it.rank) <= (stage, rank));
        insert(self.world_mut(), place, (stage, rank), when, rule);
        self
    }

    fn add_rule_before<L: 'static, M, S: IntoSystem<(), (), M> + 'static>(
        &mut self,
        _later: L,
        when: When,
        rule: S,
    ) -> &mut Self {
        let rules = self.world_mut().get_resource_or_init::<TurnRules>();
        let Some(place) = rules.list.iter().position(|it| it.id == TypeId::of::<L>()) else {
            panic!(
                "{} goes before {}, which must be added first",
                type_name::<S>(),
                type_name::<L>()
            );
        };
        let Rule { stage, rank, .. } = rules.list[place];
        insert(self.world_mut(), place, (stage, rank), when, rule);
        self
    }
}

/// For the plugins that a program may add in any order, or leave out.
pub trait KeepPlace {
    /// Keeps a place for a plugin's rules: after those added so far, and before any added from now on.
    fn keep_place_for<P: Plugin>(&mut self) -> &mut Self;

    /// Adds these rules in the place that was kept for the plugin.
    fn add_rules_in_place_of<P: Plugin>(&mut self, add_rules: impl FnOnce(&mut App)) -> &mut Self;
}

impl KeepPlace for App {
    fn keep_place_for<P: Plugin>(&mut self) -> &mut Self {
        let mut rules = self.world_mut().get_resource_or_init::<TurnRules>();
        let rank = rules.rank;
        rules.kept_ranks.insert(TypeId::of::<P>(), rank + 1);
        rules.rank = rank + 2;
        self
    }

    fn add_rules_in_place_of<P: Plugin>(&mut self, add_rules: impl FnOnce(&mut App)) -> &mut Self {
        let mut rules = self.world_mut().get_resource_or_init::<TurnRules>();
        let Some(&kept) = rules.kept_ranks.get(&TypeId::of::<P>()) else {
            panic!("CorePlugin must be added before {}", type_name::<P>());
        };
        let usual = std::mem::replace(&mut rules.rank, kept);
        add_rules(self);
        self.world_mut().resource_mut::<TurnRules>().rank = usual;
        self
    }
}

fn insert<M, S: IntoSystem<(), (), M> + 'static>(
    world: &mut World,
    place: usize,
    (stage, rank): (Stage, usize),
    mut when: When,
    rule: S,
) {
    let mut handled = world.get_resource_or_init::<Handled>();
    match when.occasion {
        Occasion::Action(is_wanted) if stage >= Stage::Perform => handled.actions.push(is_wanted),
        Occasion::Effect(is_wanted) => handled.effects.push(is_wanted),
        _ => {}
    }
    let mut system: BoxedSystem = Box::new(IntoSystem::into_system(rule));
    system.initialize(world);
    if let Some(condition) = &mut when.condition {
        condition.initialize(world);
    }
    let rule = Rule {
        id: TypeId::of::<S>(),
        stage,
        rank,
        bearers: when.count_bearers.map(|count| count(world)),
        when,
        system,
    };
    world.resource_mut::<TurnRules>().list.insert(place, rule);
}

/// The actions that some rule carries out, and the effects that some rule applies.
#[derive(Resource, Default)]
pub struct Handled {
    actions: Vec<fn(Action) -> bool>,
    effects: Vec<fn(Effect) -> bool>,
}

impl Handled {
    pub fn has_action(&self, action: Action) -> bool {
        self.actions.iter().any(|is_wanted| is_wanted(action))
    }

    pub fn has_effect(&self, effect: Effect) -> bool {
        self.effects.iter().any(|is_wanted| is_wanted(effect))
    }
}

struct Rule {
    id: TypeId,
    stage: Stage,
    rank: usize,
    when: When,
    bearers: Option<Headcount>,
    system: BoxedSystem,
}

impl Rule {
    fn has_bearers(&self) -> bool {
        !self.bearers.as_ref().is_some_and(Headcount::is_zero)
    }

    fn is_due(&mut self, pass: &Pass, world: &World) -> bool {
        let holds = |it: &mut BoxedCondition| or_skipped(it.run_readonly((), world), &*self.system);
        pass.offers(self.when.occasion) && self.when.condition.as_mut().is_none_or(holds)
    }
}

/// Every rule, in order.
#[derive(Resource, Default)]
pub struct TurnRules {
    list: Vec<Rule>,
    /// Of the rules now being added. A lower one runs earlier in its stage.
    rank: usize,
    kept_ranks: HashMap<TypeId, usize>,
    so_far: Option<SystemState<Pass<'static>>>,
}

impl TurnRules {
    /// Makes one pass through the stages, and returns what it turned out to be about.
    pub fn pass(&mut self, world: &mut World, opening: CurrentAction) -> CurrentAction {
        *world.resource_mut() = opening;
        let so_far = self.so_far.get_or_insert_with(|| SystemState::new(world));
        let mut rest = self
            .list
            .iter_mut()
            .filter(|it| it.has_bearers())
            .peekable();
        // Looked at afresh each time, since a rule can give the later ones something to answer.
        let mut next_due = |world: &World| match rest.peek()?.when.is_unconditional() {
            true => rest.next(),
            false => {
                let pass = so_far.get(world).ok()?;
                rest.find_map(|it| it.is_due(&pass, world).then_some(it))
            }
        };
        while let Some(rule) = next_due(world) {
            let result = rule.system.run((), world);
            or_skipped(result, &*rule.system);
        }
        *world.resource()
    }

    /// Each rule's stage and name, in the order in which they run.
    pub fn order(&self) -> Vec<(Stage, String)> {
        self.list
            .iter()
            .map(|it| (it.stage, it.system.name().to_string()))
            .collect()
    }
}

/// As a schedule would: a system whose `Single` matches nothing is skipped.
fn or_skipped<Out: Default>(
    result: Result<Out, RunSystemError>,
    rule: &dyn System<In = (), Out = ()>,
) -> Out {
    match result {
        Ok(out) => out,
        Err(RunSystemError::Skipped(_)) => Out::default(),
        Err(RunSystemError::Failed(error)) => panic!("{} cannot run: {error}", rule.name()),
    }
}
