//! What one who is burnt out is told of the way back.

use bevy::prelude::*;
use itertools::Itertools;

use super::rules::discipline;
use crate::{
    content::{Line, Tone},
    engine::{
        EventKind,
        view::{
            AddReporter, AddView, Audience, Knowledge, StatusLine, Telling, Witness,
            describe_modifier,
        },
    },
    features::embrace::components::BurntOut,
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Player, tell_of_the_remedy)
        .add_status_lines(burnout_line);
}

fn tell_of_the_remedy(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let &EventKind::SensedRemedy(remedy) = kind else {
        return None;
    };
    Some(Telling::new(Line("RemedyNear"), subject).thing(&witness.content[remedy].name))
}

fn burnout_line(knowledge: &Knowledge) -> Option<StatusLine> {
    knowledge.me.get::<BurntOut>()?;
    let (content, remedy) = (&*knowledge.content, knowledge.content.rules.burnout.remedy);
    let name = &content[remedy].name;
    let title = match knowledge.me.pack.find(remedy) {
        Some(_) => format!("Burnt out: take the {name} to a healer"),
        None => format!("Burnt out: find {name}"),
    };
    let gains = discipline(content, knowledge.me.stats)
        .into_iter()
        .filter(|it| it.1 != 0)
        .map(|(stat, amount)| describe_modifier(stat, amount))
        .join(", ");
    let meanwhile = if gains.is_empty() {
        gains
    } else {
        format!(" Meanwhile your Spellcasting helps you to fight: {gains}.")
    };
    Some(StatusLine::new(
        Tone::Danger,
        title,
        format!(
            "A healer in the town can cure you with {name}. Until you have some it grows, under guard, at the far end of each new floor.{meanwhile}"
        ),
    ))
}
