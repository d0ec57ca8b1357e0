//! What a life makes of a ghost: the ladder sets its strength, and its owner the rest.

use super::components::Ghost;
use crate::{
    content::{Content, GhostForm, Id, ItemDef, Light, Stat},
    engine::{Bones, Stats},
};

/// The form for this depth, or one higher for each time that the ghost has been slain.
pub fn rung(content: &Content, bones: &Bones, depth: i32) -> usize {
    let forms = &content.ghosts.forms;
    let at = |depth| {
        forms
            .iter()
            .rposition(|form| form.from_depth <= depth)
            .unwrap_or(0)
    };
    let earned = match bones.slain_by.len() {
        0 => 0,
        // Its first form is the one for the deepest floor on which it could have risen.
        returns => at(bones.life.depth.min(depth) + content.ghosts.roams) + returns,
    };
    at(depth).max(earned).min(forms.len() - 1)
}

pub fn form_of<'a>(content: &'a Content, ghost: &Ghost) -> &'a GhostForm {
    let forms = &content.ghosts.forms;
    &forms[ghost.rung.min(forms.len() - 1)]
}

/// Its owner's weapon, if its form is strong enough to hold that.
fn weapon(content: &Content, ghost: &Ghost) -> Option<Id<ItemDef>> {
    let limit = form_of(content, ghost).item_depth;
    ghost
        .bones
        .life
        .weapon
        .filter(|&item| content[item].weapon.is_some() && content[item].found.from <= limit)
}

/// What it leaves when slain.
pub fn keepsake(content: &Content, ghost: &Ghost) -> Id<ItemDef> {
    weapon(content, ghost).unwrap_or(content.ghosts.manners[&ghost.bones.life.manner].keepsake)
}

/// Lays a ghost's past life over the stats of its form's body.
pub fn add_past_life(content: &Content, ghost: &Ghost, stats: &mut Stats) {
    let (lore, life) = (&content.ghosts, &ghost.bones.life);
    let (species, manner) = (&content[life.species], &lore.manners[&life.manner]);
    let realm = ghost.realm(content);

    stats.sex = Some(life.sex);
    stats.add(&species.modifiers);
    stats.immune.extend(&species.immune);
    stats[Stat::Intelligence] = stats[Stat::Intelligence].max(species.intelligence);
    stats.add(&manner.modifiers);
    stats.powers.extend(&manner.powers);
    stats[Stat::HealthPercent] += lore.health_per_return * ghost.bones.returns();
    if let Some(realm) = realm {
        stats.add(&realm.modifiers);
        stats.light = stats.light.map(|light| Light {
            colour: realm.colour,
            ..light
        });
    }

    let limit = form_of(content, ghost).spell_level;
    for spell in life
        .spells
        .iter()
        .copied()
        .chain(realm.map(|realm| realm.spell))
    {
        if content[spell].level <= limit && !stats.spells.contains(&spell) {
            stats.spells.push(spell);
        }
    }
    // Half its skill is its form's and half its owner's, though never more than the form allows.
    stats.train_magic((stats.level + life.level.min(stats.level) + 1) / 2);

    let wielded = weapon(content, ghost).and_then(|item| content[item].weapon.as_ref());
    if let Some((blow, wielded)) = stats.blow.as_mut().zip(wielded) {
        (blow.dice, blow.element) = (wielded.blow.dice, wielded.blow.element);
        blow.effects.extend(&wielded.blow.effects);
    }
}
