//! Every life must make a ghost.

use super::Checklist;
use crate::content::{Content, Manner, Skill, plain_name};
use strum::VariantArray;

pub fn check(content: &Content, list: &mut Checklist) {
    list.file("data/ghosts.ron");
    let lore = &content.ghosts;
    list.require_of(
        &["forms"],
        !lore.forms.is_empty(),
        "there must be at least one form",
    );
    list.require_of(
        &["forms"],
        lore.forms.is_sorted_by_key(|form| form.from_depth),
        "forms must go ever deeper",
    );
    for (field, odds) in [
        (&["leaves_bones"], lore.leaves_bones),
        (&["rises"], lore.rises),
        (&["fresh_rises"], lore.fresh_rises),
        (&["hero_rises"], lore.hero_rises),
        (&["vanishes"], lore.vanishes),
    ] {
        list.require_of(
            field,
            odds.0 <= odds.1,
            format!("{} chances in {} is more than certain", odds.0, odds.1),
        );
    }
    list.require_of(
        &["grave"],
        content[lore.grave].uses().next().is_some(),
        "a grave needs a trigger with which it is `Used`",
    );
    for school in Skill::VARIANTS.iter().filter(|skill| skill.is_school()) {
        let named = lore.realms.contains_key(school);
        list.require_of(
            &["realms"],
            named,
            format!("there is no realm for {:?}", school.id()),
        );
    }
    for manner in Manner::VARIANTS {
        list.require_of(
            &["manners"],
            lore.manners.contains_key(manner),
            format!("there is no manner {manner:?}"),
        );
    }
    list.file("data/heroes.ron");
    for (id, hero) in content.heroes.iter() {
        list.entry(id.as_str());
        let is_file_name = id
            .as_str()
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '_');
        list.require(
            is_file_name,
            "a hero's id may hold only letters, digits and _",
        );
        list.require(
            hero.name == plain_name(&hero.name),
            "the name is too long or not plain text",
        );
        if let Err(cause) = hero.check() {
            list.require(false, cause);
        }
    }
}
