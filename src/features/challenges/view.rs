//! How the challenges are shown.

use bevy::prelude::*;

use super::components::Challenges;
use crate::{
    content::{Content, Tone, say},
    engine::view::{AddView, Card, Knowledge, StatusLine},
};

pub fn plugin(app: &mut App) {
    app.add_status_lines(challenge_line);
}

/// "2 challenges · score +50%".
pub fn challenges_title(content: &Content, challenges: &Challenges) -> String {
    say!(
        content,
        "challenges.challenges_score",
        challenges = challenges.0.len(),
        bonus = challenges.bonus(content)
    )
}

pub fn challenges_card(content: &Content, challenges: &Challenges) -> Card {
    let card = Card::new(challenges_title(content, challenges));
    challenges.0.iter().fold(card, |card, &id| {
        card.line(
            Tone::Plain,
            format!("{}: {}", content[id].name, content[id].description),
        )
    })
}

pub fn challenge_names(knowledge: &Knowledge) -> Vec<String> {
    let taken = knowledge
        .me
        .get::<Challenges>()
        .into_iter()
        .flat_map(|it| &it.0);
    taken
        .map(|&id| knowledge.content[id].name.clone())
        .collect()
}

fn challenge_line(knowledge: &Knowledge) -> Option<StatusLine> {
    Some(StatusLine {
        tone: Tone::Warning,
        card: challenges_card(&knowledge.content, knowledge.me.get()?),
    })
}
