//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{CastStyle, Content, Effect, Line, Look, Sound, Tone, say, text},
    engine::{
        EmbraceOutcome, EventKind, Potency, Refusal, SourceLoss,
        view::{
            AddReporter, AddView, Audience, Cue, EventNames, SoundAt, Spectacle, Telling, Witness,
            event_names,
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Watched, pick_cue)
        .add_reporter(Audience::Watched, pick_sound)
        .add_reporter(Audience::Watched, tell_of_the_source)
        .add_reporter(Audience::Watched, cue_spectacle)
        .add_effect_wording(describe_effect);
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    let is_you = subject == *witness.player;
    Some(match *kind {
        EventKind::Refreshed(0) => say(Line("NoChange")),
        EventKind::Refreshed(amount) => say(Line("Refreshed")).amount(amount),
        EventKind::Tired(amount) if amount > 0 => say(Line("Tired")).amount(amount),
        EventKind::RegainedMana(amount) => say(Line("ManaRegained")).amount(amount),
        EventKind::DrewDeep(CastStyle::Deep) => say(Line("DrawsDeep")),
        EventKind::DrewDeep(_) => say(Line("DrawsToTheLimit")),
        EventKind::WasStrained(strains) => say(Line("Strained")).amount(strains.into()),
        EventKind::StrainEased => say(Line("StrainEases")),
        EventKind::WasRested if is_you => say(Line("WearinessLifts")),
        EventKind::TaintDeepened | EventKind::TaintEased if !is_you => return None,
        EventKind::WasShielded => say(if is_you {
            Line("YouAreShielded")
        } else {
            Line("IsShielded")
        }),
        EventKind::ShieldWasTied => say(Line("ShieldTied")),
        EventKind::ShieldWeakened => say(Line("ShieldWeakens")),
        EventKind::ShieldFell => say(Line("ShieldFalls")),
        EventKind::BrokeShield => say(Line("ShieldBroken")),
        EventKind::ShieldWithstood => say(Line("ShieldHolds")),
        EventKind::WasStilled => say(Line("Stilled")),
        EventKind::OpenedWell => say(Line("WellOpened")),
        EventKind::ClosedWell => say(Line("WellClosed")),
        EventKind::ChanneledUnbidden(spell) => say(Line("Unbidden")).thing(&content[spell].name),
        EventKind::SicknessLooms(turns) => say(Line("SicknessLooms")).amount(turns),
        EventKind::Sickened(0) => say(Line("LastSickness")),
        EventKind::Sickened(left) => say(Line("Sickens")).amount(left as i32),
        EventKind::Succumbed => say(Line("Succumbs")),
        EventKind::BecameWilder => say(Line("Survives")),
        EventKind::TaintDeepened => say(Line("TaintDeepens")),
        EventKind::TaintEased => say(Line("TaintEases")),
        EventKind::LoosedWeave(spell) => say(Line("WeaveLoosed")).thing(&content[spell].name),
        EventKind::BrokeBlock => say(Line("BlockBroken")),
        EventKind::WasRestored => say(Line("Restored")),
        EventKind::CleansedSaidin => say(Line("Cleansed")),
        _ => return None,
    })
}

fn pick_cue(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let content = &*witness.content;
    let cell = witness.cell(subject);
    Some(match *kind {
        EventKind::Embraced(EmbraceOutcome::Failed | EmbraceOutcome::Blocked) => {
            Cue::caption(cell, text!(content, "embrace.fails"), Tone::Warning)
        }
        EventKind::Embraced(EmbraceOutcome::Burnout) => {
            Cue::caption(cell, text!(content, "embrace.burnt_out"), Tone::Danger)
        }
        EventKind::ShieldWithstood
        | EventKind::BrokeBlock
        | EventKind::CleansedSaidin
        | EventKind::WasRestored => Cue::Halo {
            cell,
            colour: witness.glow(subject),
        },
        EventKind::BrokeShield => Cue::Flight {
            from: cell,
            path: Vec::new(),
            blast: cell
                .disc(1)
                .filter(|&it| witness.sight.in_view.has(it))
                .collect(),
            look: spell_with(content, Effect::BreakShield)?,
        },
        EventKind::WasStrained(_) => {
            Cue::caption(cell, text!(content, "embrace.strained"), Tone::Danger)
        }
        EventKind::WasShielded => {
            Cue::caption(cell, text!(content, "embrace.shielded"), Tone::Danger)
        }
        EventKind::ShieldFell => Cue::caption(cell, text!(content, "embrace.free"), Tone::Source),
        EventKind::WasStilled => {
            Cue::caption(cell, text!(content, "embrace.stilled"), Tone::Danger)
        }
        _ => return None,
    })
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    let is_you = subject == *witness.player;
    let sound = match *kind {
        EventKind::ShieldWithstood
        | EventKind::Embraced(EmbraceOutcome::Failed | EmbraceOutcome::Blocked) => Sound::Fizzle,
        EventKind::Embraced(EmbraceOutcome::Held) => Sound::Embrace,
        EventKind::Embraced(EmbraceOutcome::Burnout) | EventKind::WasStilled => Sound::Burnout,
        EventKind::LostSource(_) if is_you => Sound::Release,
        EventKind::WasShielded => Sound::ShieldCloses,
        EventKind::DrewDeep(_) => Sound::DeepDraw,
        EventKind::WasStrained(_) => Sound::Crunch,
        EventKind::BrokeShield | EventKind::ShieldFell => Sound::ShieldBreaks,
        _ => return None,
    };
    Some(SoundAt(sound, witness.cell(subject)))
}

fn tell_of_the_source(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let line = match kind {
        EventKind::Embraced(EmbraceOutcome::Held)
            if subject == *witness.player || witness.is_friend(subject) =>
        {
            Line("Held")
        }
        EventKind::Embraced(EmbraceOutcome::Held) => Line("FoeHolds"),
        EventKind::Embraced(EmbraceOutcome::Failed) => Line("EmbraceFailed"),
        EventKind::Embraced(EmbraceOutcome::Blocked) => Line("EmbraceBlocked"),
        EventKind::Embraced(EmbraceOutcome::Burnout) => Line("BurnsOut"),
        EventKind::LostSource(SourceLoss::Released) => Line("Released"),
        EventKind::LostSource(SourceLoss::Slipped) => Line("Slips"),
        EventKind::LostSource(SourceLoss::CutOff) => Line("CutOff"),
        EventKind::BecameSpent => Line("Spent"),
        _ => return None,
    };
    let half = witness.content.half(witness.channeler(subject)?.0);
    Some(
        Telling::new(line, subject)
            .thing(&half.name)
            .verb(&half.verb),
    )
}

fn cue_spectacle(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let spectacle = match kind {
        EventKind::Embraced(EmbraceOutcome::Held) => Spectacle::Embrace,
        EventKind::Embraced(EmbraceOutcome::Burnout) | EventKind::WasStilled => Spectacle::Burnout,
        EventKind::WasShielded => Spectacle::Shielding,
        EventKind::DrewDeep(_) => Spectacle::DeepDraw,
        _ => return None,
    };
    Some(Cue::Spectacle(
        spectacle,
        witness.cell(subject),
        witness.glow(subject),
    ))
}

/// The look of a spell that is not cast like the rest.
fn spell_with(content: &Content, effect: Effect) -> Option<Look> {
    let spell = content
        .spells
        .values()
        .find(|spell| spell.ability.effects.contains(&effect))?;
    Some(spell.ability.look.unwrap_or(spell.icon))
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    let source = &content.rules.source.name;
    Some(match effect {
        Effect::RestoreMana(dice) => say!(content, "embrace.mana_while_holding", dice, source),
        Effect::Shield { .. } => {
            say!(content, "embrace.point_of_shield", source)
        }
        Effect::TieOff => say!(
            content,
            "embrace.ties_off_your",
            turns = content.rules.shields.frays_after
        ),
        Effect::Still => say!(
            content,
            "embrace.stills_one_whom",
            turns = content.rules.shields.stilling_turns
        ),
        Effect::BurnOut => text!(content, "embrace.burns_out").into(),
        Effect::BreakShield => say!(
            content,
            "embrace.turn_and_stamina",
            break_cost = content.rules.shields.break_cost,
            source
        ),
        Effect::Refresh(dice) => {
            say!(
                content,
                "embrace.stamina_up_to",
                dice,
                tea_limit = content.rules.source.tea_limit
            )
        }
        Effect::Tire(dice) => say!(content, "embrace.drains_stamina", dice),
        _ => return None,
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::Embraced(EmbraceOutcome::Held) => "embrace.held",
        EventKind::Embraced(EmbraceOutcome::Failed) => "embrace.failed",
        EventKind::Embraced(EmbraceOutcome::Blocked) => "embrace.blocked",
        EventKind::Embraced(EmbraceOutcome::Burnout) => "embrace.burnout",
        EventKind::Refused(Refusal::NoMagic) => "embrace.no_magic",
        EventKind::Refused(Refusal::BurntOut) => "embrace.burnt_out",
        EventKind::Refused(Refusal::Shielded) => "embrace.shielded",
        EventKind::Refused(Refusal::Exhausted) => "embrace.exhausted",
        EventKind::LostSource(SourceLoss::Released) => "source.released",
        EventKind::LostSource(SourceLoss::Slipped) => "source.slipped",
        EventKind::LostSource(SourceLoss::CutOff) => "source.cut_off",
        EventKind::DrewDeep(_) => "draw.deep",
        EventKind::WasStrained(_) => "draw.strained",
        EventKind::StrainEased => "strain.eased",
        EventKind::BrokeShield => "shield.broken",
        EventKind::ShieldWithstood => "shield.withstood",
        EventKind::WasShielded => "shield.closed",
        EventKind::WasStilled => "player.stilled",
        EventKind::ChanneledUnbidden(_) => "spark.unbidden",
        EventKind::Sickened(_) => "spark.sickened",
        EventKind::Succumbed => "spark.died",
        EventKind::BecameWilder => "spark.survived",
        EventKind::TaintDeepened => "taint.deepened",
        EventKind::LoosedWeave(_) => "taint.loosed",
        EventKind::OpenedWell => "well.opened",
        EventKind::BrokeBlock => "block.broken",
    }
    monster {
        EventKind::DrewDeep(_) => "monster.drew_deep",
        EventKind::WasStrained(_) => "monster.strained",
        EventKind::Miscast { .. } => "monster.miscast",
        EventKind::LoosedWeave(_) => "monster.loosed",
        EventKind::WasShielded => "monster.shielded",
        EventKind::WasStilled => "monster.stilled",
        EventKind::ShieldWasTied => "monster.tied_off",
    }
};
