//! What a background, a people and a sex add up to, for the player who is choosing them.

use bevy::prelude::default;

use crate::{
    content::{Carrier, Content, Difficulty, Line, Sex, Standing, Tone, say, text},
    engine::{
        Potency,
        view::{Card, Describer, describe_modifiers, names},
    },
    features::{
        character::{origin::Origin, view::skill_titles},
        embrace::components::Calling,
    },
};

pub fn origin_card(describer: Describer, origin: &Origin) -> Card {
    let content = describer.content;
    let (species, background, outfit) = (
        &content[origin.species],
        &content[origin.background],
        origin.outfit(content),
    );
    let mut gifts = vec![
        say!(content, "creation.strength", strength = outfit.strength),
        say!(
            content,
            "creation.intelligence",
            intelligence = outfit.intelligence
        ),
    ];
    gifts.extend(
        describe_modifiers(content, &species.modifiers)
            .chain(describe_modifiers(content, &background.modifiers)),
    );
    gifts.extend(describer.triggers(Carrier::Species(origin.species), Potency::PLAIN));
    let half = &content.half(origin.sex).name;
    let faction = content
        .faction_for(origin.sex, origin.species)
        .map_or("", |faction| &content[faction].name);
    let power = match (outfit.standing, Calling::of(&outfit.skills)) {
        (Standing::Trained, _) => {
            Some(say!(content, "creation.channels_trained_by", half, faction))
        }
        _ if outfit.channels => Some(say!(content, "creation.channels_and_may", half, faction)),
        (_, Calling::Mundane) => None,
        _ => Some(say!(content, "creation.can_channel_once", faction)),
    };
    let spells = outfit
        .spells
        .iter()
        .map(|&spell| content[spell].name.clone());
    let (calling, description) =
        content.background_wording(origin.background, origin.sex, origin.species);
    let is_tainted = origin.sex == Sex::Male && power.is_some();
    Card::new(format!("{} {calling}", species.name))
        .line(Tone::Plain, description)
        .line(Tone::Plain, &species.description)
        .line(
            Tone::Good,
            say!(
                content,
                "creation.how_hard_to",
                background = difficulty_words(content, background.difficulty),
                people = difficulty_words(content, species.difficulty)
            ),
        )
        .facts(Tone::Faint, gifts)
        .facts(Tone::Faint, skill_titles(content, &outfit.skills))
        .facts(
            Tone::Faint,
            outfit
                .items
                .iter()
                .map(|&item| names::item(content, &default(), item).into()),
        )
        .facts(Tone::Source, power.into_iter().chain(spells))
        .line(
            Tone::Warning,
            if is_tainted {
                content.messages.words(Line("TaintWarning"))
            } else {
                ""
            },
        )
}

fn difficulty_words(content: &Content, difficulty: Difficulty) -> &'static str {
    match difficulty {
        Difficulty::Easier => text!(content, "creation.easier_than_most"),
        Difficulty::Average => text!(content, "creation.average"),
        Difficulty::Harder => text!(content, "creation.harder_than_most"),
    }
}
