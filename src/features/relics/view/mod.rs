//! What the player is told of ter'angreal, and of wearing an a'dam.

pub mod wording;

use bevy::prelude::*;

use super::{components::Collared, study::study_odds};
use crate::{
    content::{Tone, capitalised, counted},
    engine::{
        Action, Chance, Demand, Refusal, Stage, ensure,
        view::{AddView, Knowledge, StatusLine},
    },
    features::embrace::view::risks::would_channel,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin)
        .add_hurdle(Stage::Check, school_hurdle)
        .add_warning(study_warning)
        .add_status_lines(collar_line);
}

fn school_hurdle(knowledge: &Knowledge, action: Action) -> Result<Chance, Refusal> {
    if let Action::Use(index, _) = action {
        let item = knowledge.me.pack.get(index).ok_or(Refusal::NoSuchItem)?;
        let relic = knowledge.content[item.kind].relic;
        ensure(
            relic.is_none_or(|it| it.answers_to(&knowledge.me.stats.skills)),
            Refusal::WrongPower,
        )?;
    }
    Ok(Chance::CERTAIN)
}

fn study_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    (matches!(action, Action::Study(_)) && would_channel(knowledge, action)).then_some(())?;
    let odds = study_odds(&knowledge.content.rules.relics, knowledge.me.stats);
    Some(format!(
        "Studying it shows its purpose {} of the time. It goes wrong {} of the time, and burns you out {}.",
        odds.reveals, odds.goes_wrong, odds.burnout,
    ))
}

fn collar_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let (collar, rules) = (
        knowledge.me.get::<Collared>()?,
        &knowledge.content.rules.relics,
    );
    let by = collar.by;
    let contacts = knowledge.creatures.contacts();
    let holder = contacts
        .iter()
        .filter_map(|contact| contact.foe)
        .find(|foe| foe.uid == by);
    let about = format!(
        "{} holds the leash. Disobey, stray more than {} or harm its holder, and you suffer, though it never kills. It comes off if the holder is slain or stunned, or you get well away. Obey {} more in a row, and you are freed for {}% of your gold.",
        capitalised(&holder.map_or("someone".into(), |foe| foe.name())),
        counted(rules.leash_length, "cell"),
        counted(rules.orders - i32::from(collar.obeyed), "order"),
        rules.ransom
    );
    let title = collar.order.map_or("Leashed".into(), |order| {
        let deed = match order.demand {
            Demand::Heel => "come to heel",
            Demand::Kneel => "kneel (wait)",
            Demand::LetGo => "let go",
        };
        format!("Leashed: {deed} in {}", counted(order.turns_left, "turn"))
    });
    Some(StatusLine::new(Tone::Danger, title, about))
}
