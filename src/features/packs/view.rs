//! What the character can tell of a monster's place in its pack.

use bevy::prelude::*;

use super::rules::{Member, can_be_routed};
use crate::{
    content::{Content, Line, StatusDef, Tone, say, text},
    engine::{
        Elite, EventKind, Route,
        view::{
            AddReporter, Audience, Cue, Describer, EventNames, Foe, Knowledge, Telling, Witness,
            describe_modifiers, event_names, listed,
        },
    },
    features::awareness::{components::Awareness, view::awareness_of},
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_morale)
        .add_reporter(Audience::Watched, cue_rout);
}

fn member(foe: Foe) -> Option<Member> {
    (foe.ally.is_none() && foe.identity.is_none()).then(|| Member {
        kind: foe.id,
        cell: foe.cell,
        is_elite: foe.get::<Elite>().is_some(),
    })
}

/// What its death would do to the others that are perceived, if anything.
pub fn leadership(knowledge: &Knowledge, foe: Foe) -> Option<String> {
    let (content, me) = (&*knowledge.content, member(foe)?);
    (me.is_elite || !foe.known.kind.escorts.is_empty()).then_some(())?;
    let others: Vec<_> = knowledge
        .creatures
        .contacts()
        .into_iter()
        .filter_map(|it| member(it.foe?))
        .collect();
    let bound = others.iter().filter(|&&it| me.binds(content, it)).count();
    let led = others
        .iter()
        .filter(|&&it| me.leads(content, it) && can_be_routed(content, &content[it.kind]))
        .count();
    match (bound, led) {
        (0, 0) => None,
        (0, _) => Some(say!(content, "packs.leads_here_who", led)),
        _ => Some(say!(content, "packs.is_linked_to", bound)),
    }
}

/// Whether any two of the perceived monsters are natural enemies.
pub fn sees_a_feud(knowledge: &Knowledge) -> bool {
    let kinds = Vec::from_iter(
        knowledge
            .creatures
            .contacts()
            .into_iter()
            .filter_map(|it| Some(it.foe?.id)),
    );
    kinds.iter().any(|&one| {
        kinds
            .iter()
            .any(|&other| knowledge.content.are_enemies(one, other))
    })
}

/// "armoured".
pub fn elite_property<'a>(content: &'a Content, foe: Foe) -> Option<&'a StatusDef> {
    foe.get::<Elite>().map(|it| &content[it.0])
}

/// Short facts for its card. An elite's triggers are listed with its others.
pub fn pack_facts(knowledge: &Knowledge, foe: Foe) -> Vec<String> {
    let (content, rules) = (&*knowledge.content, &knowledge.content.rules.packs);
    let elite = elite_property(content, foe).map(|it| {
        let gains = describe_modifiers(content, &rules.every_elite)
            .chain(Describer::of(knowledge).workings(it));
        say!(
            content,
            "packs.elite_name_gains",
            name = it.name,
            gains = gains.collect::<Vec<_>>().join(", ")
        )
    });
    let patrol = foe
        .get::<Route>()
        .filter(|it| !it.is_a_post() && awareness_of(foe) == Awareness::Unaware)
        .map(|_| {
            say!(
                content,
                "packs.turns_back_in",
                turns = Route::turns_until_turning(rules, knowledge.clock.round)
            )
        });
    let hated = foe
        .known
        .kind
        .hates
        .iter()
        .map(|it| content.language().label(it));
    let hatred = listed(text!(content, "packs.fights"), hated);
    [elite, leadership(knowledge, foe), patrol, hatred]
        .into_iter()
        .flatten()
        .collect()
}

fn tell_of_morale(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let line = match kind {
        EventKind::WasRouted => Line("Routed"),
        EventKind::LostLeader => Line("LinkBreaks"),
        _ => return None,
    };
    Some(Telling::new(line, subject))
}

fn cue_rout(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    (*kind == EventKind::WasRouted).then(|| {
        Cue::caption(
            witness.cell(subject),
            text!(witness, "packs.routed"),
            Tone::Good,
        )
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {}
    monster {
        EventKind::WasRouted => "monster.routed",
        EventKind::LostLeader => "monster.unlinked",
    }
};
