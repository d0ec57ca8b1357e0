//! A knack or a property must do something, and be able to turn up.

use super::Checklist;
use crate::content::{Content, Gift, MAX_SKILL, WeaponClass, WeaponUse};

pub fn check(content: &Content, list: &mut Checklist) {
    list.file("data/knacks.ron");
    for (id, knack) in content.knacks.iter() {
        list.entry(id.as_str());
        let has_talent = content
            .talents
            .values()
            .any(|it| it.from == Gift::Knack(id));
        list.require(
            has_talent || knack.modifiers.iter().next().is_some() || knack.detects.is_some() || !knack.immune.is_empty() || !knack.triggers.is_empty(),
            format!("it does nothing: give it `triggers`, `modifiers`, `detects` or `immune`, or a talent with `from: Knack({id:?})`"),
        );
        list.require_of(
            &["skills"],
            knack.skills.trained().all(|(_, level)| level <= MAX_SKILL),
            format!("a skill is out of range: the most is {MAX_SKILL}"),
        );
    }

    list.file("data/properties.ron");
    for (id, property) in content.properties.iter() {
        list.entry(id.as_str());
        list.require_of(
            &["fits"],
            !property.fits.is_empty(),
            "it must fit at least one slot",
        );
    }

    list.file("data/talents.ron");
    for (id, talent) in content.talents.iter() {
        list.entry(id.as_str());
        list.require_of(
            &["weapons", "ability"],
            !matches!(talent.ability.uses, Some(WeaponUse::Shot(_)))
                || talent.weapons == [WeaponClass::Bow],
            "a talent that uses a `Shot` needs `weapons: [Bow]`",
        );
    }

    list.file("data/rules.ron");
    let artefacts = &content.rules.gear.artefacts;
    list.require_of(
        &["gear"],
        !artefacts.name_starts.is_empty() && !artefacts.name_ends.is_empty(),
        "artefacts need at least one of `name_starts` and one of `name_ends`",
    );
}
