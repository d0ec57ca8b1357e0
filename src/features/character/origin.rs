//! What a player chooses before the first move, and what that gives them to start with.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{
        BackgroundDef, Content, Id, Sex, Skill, SkillLevels, SpeciesDef, SpellDef, Standing,
    },
    engine::{GameMode, Item},
    features::{challenges::components::Challenges, embrace::components::Calling},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub name: String,
    pub sex: Sex,
    pub species: Id<SpeciesDef>,
    pub background: Id<BackgroundDef>,
    /// For a background that leaves them free. With none, its plan chooses.
    pub skills: Vec<Skill>,
    pub mode: GameMode,
    #[serde(default, skip_serializing_if = "Challenges::is_empty")]
    pub challenges: Challenges,
}

/// Everything that a new character has.
pub struct Outfit {
    pub strength: i32,
    pub intelligence: i32,
    pub skills: SkillLevels,
    /// `None` where it is the background's.
    pub plan: Option<Vec<Skill>>,
    pub spells: Vec<Id<SpellDef>>,
    pub items: Vec<Item>,
    pub channels: bool,
    pub standing: Standing,
}

impl Origin {
    /// For a standard game, with the background's own skills.
    pub fn new(
        name: &str,
        sex: Sex,
        species: Id<SpeciesDef>,
        background: Id<BackgroundDef>,
    ) -> Self {
        Self {
            name: name.into(),
            sex,
            species,
            background,
            skills: Vec::new(),
            mode: GameMode::Standard,
            challenges: default(),
        }
    }

    pub fn outfit(&self, content: &Content) -> Outfit {
        let (species, background) = (&content[self.species], &content[self.background]);
        let stack = |&(count, kind): &(u8, _)| Item::plain(kind, count.into());
        let mut outfit = Outfit {
            strength: species.strength + background.strength,
            intelligence: species.intelligence + background.intelligence,
            skills: background.skills,
            plan: None,
            spells: background.spells.clone(),
            items: Vec::new(),
            channels: background.channels,
            standing: background.standing(),
        };
        if background.free {
            let rules = &content.campaign.free_start;
            let chosen = self.chosen_skills(content);
            for &skill in &chosen {
                outfit.skills.set(skill, rules.level);
                let mut kit = rules.kits.get(&skill).cloned().unwrap_or_default();
                kit.spells.retain(|spell| !outfit.spells.contains(spell));
                outfit.spells.extend(kit.spells);
                outfit.items.extend(kit.items.iter().map(stack));
            }

            match Calling::of(&outfit.skills) {
                Calling::Spark => (outfit.channels, outfit.standing) = (true, Standing::Untrained),
                Calling::DualChanneler => {}
                Calling::DualFighter | Calling::Mundane => outfit.strength += rules.strength,
            }
            outfit.intelligence += if outfit.skills.has_magic() {
                rules.intelligence
            } else {
                0
            };
            outfit.plan = Some(chosen);
        }
        outfit.items.extend(background.items.iter().map(stack));
        outfit
            .spells
            .retain(|it| !species.cannot_learn.contains(it));
        outfit
    }

    /// As many distinct skills as are allowed. A school is of no use without Spellcasting, so it brings that.
    pub fn chosen_skills(&self, content: &Content) -> Vec<Skill> {
        let wanted = if self.skills.is_empty() {
            &content[self.background].plan
        } else {
            &self.skills
        };
        let mut chosen = Vec::new();
        for &skill in wanted {
            let mut needed = Vec::from_iter(
                skill
                    .is_school()
                    .then_some(Skill::Spellcasting)
                    .into_iter()
                    .chain([skill]),
            );
            needed.retain(|it| !chosen.contains(it));
            if chosen.len() + needed.len() <= content.campaign.free_start.skills as usize {
                chosen.extend(needed);
            }
        }
        chosen
    }
}
