//! Registering rules, and running those that a pass calls for.

use std::any::{TypeId, type_name};

use bevy::{
    ecs::system::{BoxedSystem, RunSystemError},
    prelude::*,
};

use super::{
    CurrentAction, Stage, When,
    when::{Occasion, Pass},
};
use crate::{content::Effect, model::Action};

/// Adds rules to the turn. A rule is an ordinary Bevy system, and its commands are applied as soon as it has run.
///
/// No two rules are ever unordered. They run by [`Stage`], and within one in the order in which they were added.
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
        let place = rules.0.partition_point(|it| it.stage <= stage);
        insert(self.world_mut(), place, stage, when, rule);
        self
    }

    fn add_rule_before<L: 'static, M, S: IntoSystem<(), (), M> + 'static>(
        &mut self,
        _later: L,
        when: When,
        rule: S,
    ) -> &mut Self {
        let rules = self.world_mut().get_resource_or_init::<TurnRules>();
        let Some(place) = rules.0.iter().position(|it| it.id == TypeId::of::<L>()) else {
            panic!(
                "{} goes before {}, which must be added first",
                type_name::<S>(),
                type_name::<L>()
            );
        };
        let stage = rules.0[place].stage;
        insert(self.world_mut(), place, stage, when, rule);
        self
    }
}

fn insert<M, S: IntoSystem<(), (), M> + 'static>(
    world: &mut World,
    place: usize,
    stage: Stage,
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
        when,
        system,
    };
    world.resource_mut::<TurnRules>().0.insert(place, rule);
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
    when: When,
    system: BoxedSystem,
}

/// Every rule, in order.
#[derive(Resource, Default)]
pub struct TurnRules(Vec<Rule>);

impl TurnRules {
    /// Makes one pass through the stages, and returns what it turned out to be about.
    pub fn pass(&mut self, world: &mut World, opening: CurrentAction) -> CurrentAction {
        *world.resource_mut() = opening;
        let mut rest = self.0.iter_mut();
        loop {
            // Looked at afresh, since each rule can give the later ones something to answer.
            let pass = Pass::of(world);
            let Some(rule) = rest.find(|it| pass.offers(it.when.occasion)) else {
                break;
            };
            if rule.when.condition.as_mut().is_none_or(|it| run(it, world)) {
                run(&mut rule.system, world);
            }
        }
        *world.resource()
    }

    /// Each rule's stage and name, in the order in which they run.
    pub fn order(&self) -> Vec<(Stage, String)> {
        self.0
            .iter()
            .map(|it| (it.stage, it.system.name().to_string()))
            .collect()
    }
}

/// As a schedule would: a system whose `Single` matches nothing is skipped.
fn run<Out: Default + 'static>(system: &mut BoxedSystem<(), Out>, world: &mut World) -> Out {
    match system.run((), world) {
        Ok(out) => out,
        Err(RunSystemError::Skipped(_)) => Out::default(),
        Err(RunSystemError::Failed(error)) => panic!("{} cannot run: {error}", system.name()),
    }
}
