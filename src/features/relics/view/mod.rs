//! What the player is told of ter'angreal, and of wearing an a'dam.

pub mod wording;

use bevy::prelude::*;

use super::{components::Collared, study::study_odds};
use crate::{
    content::{Tone, say, text},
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
    Some(say!(
        knowledge,
        "relics.studying_it_shows",
        chance = odds.reveals,
        second_chance = odds.goes_wrong,
        third_chance = odds.burnout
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
    let about = say!(
        knowledge,
        "relics.holds_leash_disobey",
        holder = holder.map_or(text!(knowledge, "relics.someone").into(), |foe| foe.name()),
        cells = rules.leash_length,
        orders = rules.orders - i32::from(collar.obeyed),
        ransom = rules.ransom
    );
    let title = collar
        .order
        .map_or(text!(knowledge, "relics.leashed").into(), |order| {
            let deed = match order.demand {
                Demand::Heel => text!(knowledge, "relics.come_to_heel"),
                Demand::Kneel => text!(knowledge, "relics.kneel_wait"),
                Demand::LetGo => text!(knowledge, "relics.let_go"),
            };
            say!(
                knowledge,
                "relics.leashed_in_turns",
                deed,
                turns = order.turns_left
            )
        });
    Some(StatusLine::new(Tone::Danger, title, about))
}
