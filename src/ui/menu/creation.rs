//! Making a character.

use bevy::prelude::*;

use super::{Alternative, Entry, Menu, refresh};
use crate::{
    content::{BackgroundDef, Content, Id, MAX_NAME_CHARS, Sex, SpeciesDef, Tone, plain_name},
    model::Item,
    rules::run::Origin,
    ui::{
        input::{Choice, KeyPress},
        lifecycle::fresh_seed,
    },
    view::{
        describe::{self, Card},
        names,
    },
};

/// The character being made.
#[derive(Resource, Debug)]
pub struct Draft {
    /// What the player has typed. While it is empty, a suggestion stands in for it.
    typed: String,
    suggested: String,
    sex: Sex,
    species: Id<SpeciesDef>,
    background: Id<BackgroundDef>,
}

/// One change to the draft.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Letter(char),
    Erase,
    Suggestion,
    Sex(Sex),
    Species(Id<SpeciesDef>),
    Background(Id<BackgroundDef>),
}

impl Pick {
    /// Whatever is typed on this page goes into the name.
    pub fn typed(key: &KeyPress) -> Option<Self> {
        if key.code == KeyCode::Backspace {
            Some(Self::Erase)
        } else {
            key.character().map(Self::Letter)
        }
    }
}

impl Draft {
    pub fn origin(&self) -> Origin {
        let name = Some(plain_name(&self.typed)).filter(|name| !name.is_empty());
        Origin {
            name: name.unwrap_or_else(|| self.suggested.clone()),
            sex: self.sex,
            species: self.species,
            background: self.background,
        }
    }

    fn suggest(&mut self, content: &Content) {
        let mut names: Vec<_> = content[self.species]
            .names
            .of(self.sex)
            .iter()
            .map(|name| plain_name(name))
            .collect();
        names.retain(|name| !name.is_empty() && *name != self.suggested);
        if !names.is_empty() {
            self.suggested = names.swap_remove(fresh_seed() as usize % names.len());
        }
    }
}

/// Offers the last character made again, or else the usual start.
pub fn begin_draft(world: &mut World) {
    if !world.contains_resource::<Draft>() {
        let content = world.resource::<Content>();
        let start = &content.rules.start;
        let (typed, suggested) = (String::new(), "Wanderer".into());
        let mut draft = Draft {
            typed,
            suggested,
            sex: Sex::Female,
            species: start.species,
            background: start.background,
        };
        draft.suggest(content);
        world.insert_resource(draft);
    }
}

pub fn pick(world: &mut World, pick: Pick) {
    let content = world.resource::<Content>().clone();
    let mut draft = world.resource_mut::<Draft>();
    match pick {
        Pick::Letter(letter) if draft.typed.chars().count() < MAX_NAME_CHARS => {
            draft.typed.push(letter)
        }
        Pick::Letter(_) => {}
        Pick::Erase => drop(draft.typed.pop()),
        Pick::Suggestion => draft.typed.clear(),
        Pick::Sex(sex) => draft.sex = sex,
        Pick::Species(species) => draft.species = species,
        Pick::Background(background) => draft.background = background,
    }
    if matches!(pick, Pick::Suggestion | Pick::Sex(_) | Pick::Species(_)) {
        draft.suggest(&content);
    }
    refresh(world);
}

pub fn menu(world: &World) -> Menu {
    let (content, draft) = (world.resource::<Content>(), world.resource::<Draft>());
    let option =
        |label: &str, is_taken, pick| Alternative::new(label, is_taken, Choice::Pick(pick));
    let backgrounds = content
        .backgrounds
        .iter()
        .map(|(id, background)| Alternative {
            icon: Some(*background.look.of(draft.sex)),
            ..option(
                &background.name,
                id == draft.background,
                Pick::Background(id),
            )
        });
    let species = content
        .species
        .iter()
        .map(|(id, species)| option(&species.name, id == draft.species, Pick::Species(id)));
    let sexes = [(Sex::Female, "Woman"), (Sex::Male, "Man")]
        .map(|(sex, label)| option(label, sex == draft.sex, Pick::Sex(sex)));
    let name = if draft.typed.is_empty() {
        draft.suggested.clone()
    } else {
        format!("{}▏", draft.typed)
    };

    let card = Some(summary(content, draft));
    let field = |label: &str, options| Entry {
        label: label.into(),
        options,
        choice: Some(Choice::Begin),
        card: card.clone(),
        ..default()
    };
    Menu {
        title: "Who goes down?".into(),
        intro: Card::default().line(
            Tone::Faint,
            "Choose with the arrows or the mouse, and type to change the name.",
        ),
        entries: vec![
            field("Background", backgrounds.collect()),
            field("People", species.collect()),
            field("Sex", sexes.into()),
            field("Name", vec![option(&name, true, Pick::Suggestion)]),
            Entry {
                tone: Tone::Good,
                detail: "Enter".into(),
                ..field("Begin the descent", Vec::new())
            },
        ],
        ..default()
    }
}

fn summary(content: &Content, draft: &Draft) -> Card {
    let (species, background) = (&content[draft.species], &content[draft.background]);
    let mut gifts = vec![
        format!("Strength {}", species.strength + background.strength),
        format!(
            "Intelligence {}",
            species.intelligence + background.intelligence
        ),
    ];
    gifts.extend(
        describe::modifiers(&species.modifiers).chain(describe::modifiers(&background.modifiers)),
    );
    let half = background
        .channels
        .then(|| format!("channels {}", content.half(draft.sex).name));
    let spells = background
        .spells
        .iter()
        .copied()
        .map(|spell| content[spell].name.clone());
    let items = background.items.iter().map(|&(count, kind)| {
        names::item(
            content,
            &default(),
            Item {
                kind,
                count: count.into(),
            },
        )
    });
    Card::new(format!("{} {}", species.name, background.name))
        .line(Tone::Plain, &background.description)
        .line(Tone::Plain, &species.description)
        .facts(Tone::Faint, gifts)
        .facts(Tone::Faint, describe::skills(&background.skills))
        .facts(Tone::Faint, items)
        .facts(Tone::Source, half.into_iter().chain(spells))
}
