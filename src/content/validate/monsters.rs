//! Monsters must live up to their traits and colours.

use super::Checklist;
use crate::content::{Content, Effect, Element, MonsterDef, PowerKind, Stat, Trait};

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
            monster.powers.is_empty() || has_frequency || monster.is(Trait::Archer),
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
        if let Some(hint) = content.hint_of(monster) {
            let cause = format!(
                "its colour stands for {}, which it does not deal",
                hint.words()
            );
            list.require(elements_of(content, monster).contains(&hint), cause);
        }
    }
}

/// Every kind of damage that a monster can do.
fn elements_of(content: &Content, monster: &MonsterDef) -> Vec<Element> {
    let powers = monster.powers.iter().map(|&power| &content[power].ability);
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
