//! Monsters must live up to their traits and colours.

use super::Checklist;
use crate::content::{
    Content, Effect, Element, Language, MonsterDef, PowerKind, Stat, Trait, TriggerOccasion,
};

pub fn check(content: &Content, list: &mut Checklist) {
    list.file("data/monsters.ron");
    for (id, monster) in content.monsters.iter() {
        list.entry(id.as_str());
        list.require_of(
            &["name"],
            !monster.name.trim().is_empty(),
            "it needs a name",
        );
        let mut chances = monster.drops.iter().flat_map(|it| &it.sometimes);
        list.require_of(
            &["drops"],
            chances.all(|it| it.0 <= 100),
            "a chance in `sometimes` is a percent, at most 100",
        );
        let powers = |kind| {
            monster
                .powers
                .iter()
                .filter(|&&power| content[power].kind == kind)
                .count()
        };
        let has_frequency = monster.frequency > 0
            || monster
                .modifiers
                .iter()
                .any(|(stat, _)| stat == Stat::Frequency);
        list.require_of(
            &["powers", "frequency", "modifiers", "traits"],
            monster.all_powers().next().is_none() || has_frequency || monster.is(Trait::Archer),
            "it has powers, but no `frequency` with which to use them",
        );
        for (needy, has_enough, need) in [
            (Trait::Archer, powers(PowerKind::Missile) > 0, "a missile"),
            (
                Trait::BreathesPowerfully,
                powers(PowerKind::Breath) > 0,
                "a breath",
            ),
            (
                Trait::MultiHued,
                powers(PowerKind::Breath) > 1,
                "two breaths",
            ),
        ] {
            list.require_of(
                &["traits", "powers"],
                !monster.is(needy) || has_enough,
                format!("{needy:?} needs {need} among its powers"),
            );
        }
        check_phases(monster, list);
        let is_plural = monster.is(Trait::Breeds) || monster.group.max() > 1;
        list.require_of(
            &["traits", "group"],
            !(monster.is(Trait::Unique) && is_plural),
            "a unique cannot breed or come in a group",
        );
        for (_, escort) in &monster.escorts {
            list.require_of(
                &["escorts"],
                !content[*escort].is(Trait::Unique),
                format!("the unique {escort:?} cannot be an escort"),
            );
        }
        if let Some(hint) = content.element_of_colour(monster) {
            let cause = format!(
                "its colour stands for {}, which it does not deal",
                hint.words(Language::english())
            );
            list.require(elements_of(content, monster).contains(&hint), cause);
        }
    }
}

/// Every kind of damage that a monster can do.
fn elements_of(content: &Content, monster: &MonsterDef) -> Vec<Element> {
    let powers = monster.all_powers().map(|power| &content[power].ability);
    let spells = monster
        .channels
        .iter()
        .flat_map(|it| &it.spells)
        .map(|&spell| &content[spell].ability);
    let mut effects: Vec<_> = powers
        .chain(spells)
        .chain(monster.triggers.iter().map(|it| &it.ability))
        .flat_map(|ability| &ability.effects)
        .collect();
    effects.extend(monster.blow.iter().flat_map(|blow| &blow.effects));
    let made = effects.iter().filter_map(|effect| match effect {
        Effect::Cloud { kind, .. } => Some(*kind),
        _ => None,
    });
    let clouds: Vec<_> = made.chain(monster.cloud.map(|fumes| fumes.kind)).collect();
    effects.extend(clouds.iter().flat_map(|&cloud| &content[cloud].effects));
    let of_blow = monster.blow.as_ref().map(|blow| blow.element);
    effects
        .iter()
        .filter_map(|effect| effect.element())
        .chain(of_blow)
        .collect()
}

/// A bar has room for the names of no more.
const MOST_PHASES: usize = 5;

fn check_phases(monster: &MonsterDef, list: &mut Checklist) {
    let phases = monster.phases();
    if monster.boss.is_some() {
        list.require_of(
            &["boss"],
            (1..=MOST_PHASES).contains(&phases.len()),
            format!("a boss has 1 to {MOST_PHASES} phases"),
        );
        list.require_of(
            &["boss"],
            phases.first().is_none_or(|it| it.below == 100)
                && phases.is_sorted_by(|it, next| it.below > next.below),
            "the first phase has no `below`, and each of the rest a lower one than the last",
        );
    }
    for trigger in &monster.triggers {
        if let TriggerOccasion::EntersPhase(phase) = trigger.on {
            list.require_of(
                &["triggers", "boss"],
                (1..=phases.len()).contains(&phase.into()),
                format!("it has no phase {phase}"),
            );
        }
    }
}
