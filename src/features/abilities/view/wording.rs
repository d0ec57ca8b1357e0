//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Line, Rgb, Sound, Tone, say, text},
    engine::{
        EventKind, Item, Potency,
        view::{
            AddReporter, AddView, Audience, Cue, EventNames, SoundAt, Telling, Witness, event_names,
        },
    },
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Player, tell_of_the_player)
        .add_reporter(Audience::Watched, pick_cue)
        .add_reporter(Audience::Watched, pick_sound)
        .add_reporter(Audience::Anyone, cue_flight)
        .add_reporter(Audience::Player, sound_eruption)
        .add_effect_wording(describe_effect);
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::Evaded => say(Line("Evades")),
        EventKind::UsedPower(index) => {
            say(Line("UsesPower")).verb(&content[*witness.stats(subject)?.powers.get(index)?].does)
        }
        EventKind::WasProbed => {
            let health = witness.health(subject)?;
            say(Line("Probed")).thing(say!(
                content,
                "abilities.current_of_health",
                current = health.current,
                health = health.max
            ))
        }
        EventKind::Illuminated => say(Line("Illuminates")),
        EventKind::Fetched(item) => say(Line("Fetched")).thing(witness.item_name(item)),
        EventKind::Unwove => say(Line("Unwoven")),
        _ => return None,
    })
}

fn tell_of_the_player(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::Used(kind) => say(Line("Used"))
            .thing(witness.item_name(Item::one(kind)))
            .verb(&content[kind].usable.as_ref()?.verb),
        EventKind::UsedTalent(talent) => say(Line("TalentUsed")).thing(&content[talent].name),
        _ => return None,
    })
}

fn pick_cue(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let cell = witness.cell(subject);
    Some(match *kind {
        EventKind::Evaded => Cue::caption(cell, text!(witness, "abilities.miss"), Tone::Faint),
        EventKind::Unwove => {
            Cue::caption(cell, text!(witness, "abilities.no_effect"), Tone::Source)
        }
        EventKind::Illuminated => Cue::Halo {
            cell,
            colour: Rgb::WHITE,
        },
        _ => return None,
    })
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    let sound = match *kind {
        EventKind::Evaded => Sound::Swing,
        EventKind::UsedTalent(_) => Sound::Spell,
        EventKind::Unleashed(ref footprint, Some(_))
            if footprint.bursts() && footprint.area.len() > 1 =>
        {
            Sound::Blast
        }
        EventKind::Unleashed(ref footprint, Some(_)) if !footprint.path.is_empty() => Sound::Shot,
        _ => return None,
    };
    Some(SoundAt(sound, witness.cell(subject)))
}

fn sound_eruption(witness: &Witness, _: Entity, kind: &EventKind) -> Option<SoundAt> {
    let EventKind::Erupted(footprint, Some(_)) = kind else {
        return None;
    };
    Some(SoundAt(
        Sound::Blast,
        witness.nearest_seen(&footprint.area)?,
    ))
}

fn cue_flight(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let (EventKind::Unleashed(footprint, Some(look)) | EventKind::Erupted(footprint, Some(look))) =
        kind
    else {
        return None;
    };
    let in_view = |cells: &[Cell]| {
        Vec::from_iter(
            cells
                .iter()
                .copied()
                .filter(|&it| witness.sight.in_view.has(it)),
        )
    };
    let path = in_view(&footprint.path);
    let is_origin_known = match kind {
        EventKind::Erupted(..) => witness.sight.seen.has(footprint.origin),
        _ => witness.senses(subject),
    };
    // What comes out of the dark must not give away where it came from.
    let from = path
        .first()
        .copied()
        .filter(|_| !is_origin_known)
        .unwrap_or(footprint.origin);
    let blast = if footprint.bursts() {
        in_view(&footprint.area)
    } else {
        Vec::new()
    };
    Some(Cue::Flight {
        from,
        path,
        blast,
        look: *look,
    })
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    Some(match effect {
        Effect::Fetch => text!(content, "abilities.brings_what_lies").into(),
        Effect::Illuminate(light) => say!(content, "abilities.lights_cells", cells = light.radius),
        Effect::Probe => text!(content, "abilities.reveals_all_about").into(),
        _ => return None,
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::Used(_) => "item.used",
    }
    monster {
        EventKind::WasProbed => "monster.probed",
    }
};
