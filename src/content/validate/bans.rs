//! What the One Power cannot do. `bans` in `data/rules.ron` turns each rule off.

use super::Checklist;
use crate::content::{Ability, Content, Effect, Shape, Stat};

/// These effects, and all that come of their statuses and clouds.
fn with_consequences<'a>(
    content: &Content,
    effects: impl IntoIterator<Item = &'a Effect>,
) -> Vec<Effect> {
    let mut all: Vec<_> = effects.into_iter().copied().collect();
    let mut next = 0;
    while let Some(&effect) = all.get(next) {
        let follow: Vec<_> = match effect {
            Effect::Inflict { status, .. } => {
                let sequel = content[status].then.map(|(status, turns)| Effect::Inflict {
                    status,
                    turns,
                    chance: 100,
                });
                let triggered = content[status]
                    .triggers
                    .iter()
                    .flat_map(|it| it.ability.all_effects());
                content[status]
                    .each_turn
                    .iter()
                    .chain(triggered)
                    .copied()
                    .chain(sequel)
                    .collect()
            }
            Effect::Cloud { kind, .. } => content[kind].effects.clone(),
            _ => Vec::new(),
        };
        for effect in follow {
            if !all.contains(&effect) {
                all.push(effect);
            }
        }
        next += 1;
    }
    all
}

pub fn check(content: &Content, list: &mut Checklist) {
    let bans = &content.rules.bans;
    let heals = |effect: &Effect| match *effect {
        Effect::Heal(_) => true,
        Effect::Inflict { status, .. } => content[status]
            .modifiers
            .iter()
            .any(|(stat, amount)| stat == Stat::Regeneration && amount > 0),
        _ => false,
    };
    let lifts = |effect: &Effect| match *effect {
        Effect::Inflict { status, .. } => content[status].lifts,
        _ => false,
    };
    let check_mana = |list: &mut Checklist, effects: &[Effect]| {
        list.require(
            !(bans.mana_potions
                && effects
                    .iter()
                    .any(|effect| matches!(effect, Effect::RestoreMana(_)))),
            "nothing restores mana, unless `bans.mana_potions` is false",
        );
    };

    list.file("data/spells.ron");
    for (id, spell) in content.spells.iter() {
        list.entry(id.as_str());
        let effects = with_consequences(content, spell.ability.all_effects());
        let turned = with_consequences(content, &spell.ability.on_user);
        let reaches_caster = matches!(
            spell.ability.shape,
            Shape::Caster | Shape::Ball { .. } | Shape::Around { .. }
        ) || effects
            .iter()
            .any(|effect| matches!(effect, Effect::Cloud { .. }));
        let own = if reaches_caster { &effects } else { &turned };
        let feeds = effects
            .iter()
            .any(|effect| matches!(effect, Effect::Leech(_)));
        list.require(
            !(bans.self_healing && (feeds || own.iter().any(heals))),
            "nobody heals themselves by a spell, unless `bans.self_healing` is false",
        );
        list.require(
            !(bans.levitation && own.iter().any(lifts)),
            "nobody lifts themselves by a spell, unless `bans.levitation` is false",
        );
        check_mana(list, &effects);
    }

    list.file("data/items.ron");
    for (id, item) in content.items.iter() {
        list.entry(id.as_str());
        check_mana(
            list,
            &with_consequences(
                content,
                item.abilities()
                    .chain(item.triggers.iter().map(|it| &it.ability))
                    .flat_map(Ability::all_effects),
            ),
        );
    }
}
