//! What one who is burnt out is told of the way back.

use bevy::prelude::*;
use itertools::Itertools;

use super::rules::discipline;
use crate::{
    content::{Line, Tone, say},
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
        Some(_) => say!(content, "burnout.burnt_out_take", name),
        None => say!(content, "burnout.burnt_out_find", name),
    };
    let gains = discipline(content, knowledge.me.stats)
        .into_iter()
        .filter(|it| it.1 != 0)
        .map(|(stat, amount)| describe_modifier(content, stat, amount))
        .join(", ");
    let meanwhile = if gains.is_empty() {
        gains
    } else {
        say!(content, "burnout.meanwhile_your_spellcasting", gains)
    };
    Some(StatusLine::new(
        Tone::Danger,
        title,
        say!(content, "burnout.healer_in_town", name, meanwhile),
    ))
}
