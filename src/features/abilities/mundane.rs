//! The player's abilities that need no Source: shooting, items and talents.

use bevy::{ecs::query::QueryData, prelude::*};

use itertools::Itertools;

use super::{
    components::{Cooldowns, Cooling},
    spreading::check_aim,
};
use crate::{
    content::{Ability, Content, Gift, GrowthRules, Id, Skill, TalentDef, WeaponUse},
    engine::*,
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Check,
        on_action!(Action::Shoot(..) | Action::Use(..) | Action::UseTalent(..)),
        check,
    )
    .add_rule(
        Stage::Perform,
        on_action!(Action::Shoot(..) | Action::Use(..) | Action::UseTalent(..)),
        use_ability,
    );
}

/// What a character brings to anything shot, thrown or set off.
pub fn potency(rules: &GrowthRules, stats: &Stats) -> Potency {
    Potency {
        accuracy: stats.aim(),
        bonus: stats.missile_damage,
        ..Potency::of_power(rules.power_per_skill * stats.skills.get(Skill::Evocation))
    }
}

/// A talent grows with the skill that gave it, or else with the character's level.
pub fn talent_potency(rules: &GrowthRules, talent: &TalentDef, stats: &Stats) -> Potency {
    let rank = match talent.from {
        Gift::Species(_) | Gift::God { .. } | Gift::Status(_) | Gift::Knack(_) => stats.level,
        Gift::Skill(skill, _) => stats.skills.get(skill),
    };
    Potency {
        accuracy: stats.aim(),
        ..Potency::of_power(rules.power_per_skill * rank)
    }
}

/// How long a device takes to recharge in this character's hands.
pub fn recharge(rules: &GrowthRules, turns: i32, stats: &Stats) -> i32 {
    turns * 100 / (100 + rules.recharge_per_evocation * stats.skills.get(Skill::Evocation))
}

/// Those of knacks come first, in the order in which they were taken, so that each keeps its key.
pub fn talents<'a>(
    content: &'a Content,
    character: &'a Character,
    statuses: &'a Statuses,
) -> impl Iterator<Item = Id<TalentDef>> {
    let is_given = |talent: &TalentDef| match talent.from {
        Gift::God { god, piety, cost } => character
            .faith
            .is_some_and(|it| it.god == god && it.piety >= piety.max(cost).into()),
        Gift::Status(status) => statuses.has(status),
        Gift::Knack(knack) => character.knacks.contains(&knack),
        Gift::Species(species) => species == character.species,
        Gift::Skill(skill, level) => character.skills.get(skill) >= level.into(),
    };
    content
        .talents
        .iter()
        .filter(move |(_, talent)| is_given(talent))
        .sorted_by_key(|(_, talent)| {
            character
                .knacks
                .iter()
                .position(|&it| talent.from == Gift::Knack(it))
                .unwrap_or(usize::MAX)
        })
        .map(|(id, _)| id)
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct User {
    position: &'static Position,
    stats: &'static Stats,
    character: &'static Character,
    statuses: &'static Statuses,
    equipment: &'static Equipment,
    pack: &'static mut Pack,
    cooldowns: &'static mut Cooldowns,
}

#[derive(Default)]
struct Cost {
    item: Option<PackIndex>,
    turns: Option<(Cooling, i32)>,
}

impl Cost {
    fn item(index: PackIndex) -> Self {
        Self {
            item: Some(index),
            ..default()
        }
    }
}

struct Shot<'a> {
    ability: &'a Ability,
    aim: Option<Cell>,
    potency: Potency,
    cost: Cost,
    announced: Option<EventKind>,
}

/// What an action would let fly, or `None` if it is not one of ours.
fn shot<'a>(
    content: &'a Content,
    action: Action,
    user: &UserReadOnlyItem,
) -> Result<Option<Shot<'a>>, Refusal> {
    let (rules, stats) = (&content.rules.growth, user.stats);
    Ok(Some(match action {
        Action::Shoot(aim) => {
            let (launcher, index) = loaded_launcher(content, user.pack, user.equipment)?;
            Shot {
                ability: &launcher.ability,
                aim: Some(aim),
                potency: potency(rules, stats),
                cost: Cost::item(index),
                announced: None,
            }
        }
        Action::Use(index, aim) => {
            let kind = user.pack.get(index).ok_or(Refusal::NoSuchItem)?.kind;
            let usable = content[kind].usable.as_ref().ok_or(Refusal::NoSuchItem)?;
            let cost = match usable.recharge {
                0 => Cost::item(index),
                turns => Cost {
                    turns: Some((Cooling::Device(kind), recharge(rules, turns, stats))),
                    ..default()
                },
            };
            Shot {
                ability: &usable.ability,
                aim,
                potency: potency(rules, stats),
                cost,
                announced: Some(EventKind::Used(kind)),
            }
        }
        Action::UseTalent(id, aim) => {
            ensure(
                talents(content, user.character, user.statuses).any(|own| own == id),
                Refusal::NoSuchTalent,
            )?;
            let talent = &content[id];
            let arrow = matches!(talent.ability.uses, Some(WeaponUse::Shot(_)))
                .then(|| loaded_launcher(content, user.pack, user.equipment));
            Shot {
                ability: &talent.ability,
                aim,
                potency: talent_potency(rules, talent, stats),
                cost: Cost {
                    item: arrow.transpose()?.map(|it| it.1),
                    turns: Some((Cooling::Talent(id), talent.cooldown)),
                },
                announced: Some(EventKind::UsedTalent(id)),
            }
        }
        _ => return Ok(None),
    }))
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    clock: Res<Clock>,
    unidentified: Res<Unidentified>,
    users: Query<UserReadOnly>,
) {
    if let Some((actor, action)) = acting.get()
        && let Ok(user) = users.get(actor)
        // Trying something unknown must not be refused in a way that tells what it is.
        && !matches!(action, Action::Use(index, _) if user.pack.get(index).is_some_and(|item| unidentified.hides(item.kind)))
        && let Some(shot) = shot(&content, action, &user).transpose()
    {
        acting.require(shot.and_then(|shot| {
            if let Some((cooling, _)) = shot.cost.turns {
                ensure(
                    user.cooldowns.turns_left(cooling, &clock) == 0,
                    Refusal::NotReady,
                )?;
            }
            check_aim(shot.ability, user.position.0, shot.aim, user.stats)
        }));
    }
}

pub fn use_ability(
    mut acting: Acting,
    mut abilities_used: MessageWriter<AbilityUsed>,
    content: Res<Content>,
    clock: Res<Clock>,
    mut users: Query<User>,
) {
    if let Some((actor, action)) = acting.get()
        && let Ok(Ok(Some(shot))) = users.get(actor).map(|user| shot(&content, action, &user))
        && let Ok(mut user) = users.get_mut(actor)
    {
        let leaves = shot
            .cost
            .item
            .and_then(|it| user.pack.take(it, 1))
            .map(|it| it.kind);
        if let Some((cooling, turns)) = shot.cost.turns {
            user.cooldowns.start(cooling, turns, &clock);
        }
        if let Some(WeaponUse::Blow(_)) = shot.ability.uses {
            acting.takes(user.stats.blow_energy);
        }
        shot.announced
            .into_iter()
            .for_each(|event| acting.report(event));
        abilities_used.write(AbilityUsed {
            user: actor.into(),
            ability: shot.ability.clone(),
            aim: shot.aim,
            potency: shot.potency,
            leaves,
            only_on: None,
        });
    }
}
