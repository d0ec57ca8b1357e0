//! The spark: channeling unbidden, the sickness that follows untrained channeling, and who survives it.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use super::{
    components::{Blocked, Schooling},
    odds::SourceAccess,
};
use crate::{
    content::{Content, Dice, Effect, Element, Id, SparkRules, SpellDef, Standing},
    engine::*,
    features::{awareness::components::Awareness, casting::spells},
    grid::Cell,
};

pub fn add_rules(app: &mut App) {
    app.add_rule(Stage::Upkeep, When::round_ends(), channel_unbidden)
        .add_rule(Stage::Upkeep, When::always(), advance_sickness);
}

/// How many more channelings there can be before the one that the sickness comes with.
pub fn channelings_left(rules: &SparkRules, schooling: Schooling) -> usize {
    rules.delays.len().saturating_sub(schooling.sicknesses)
}

/// Whether the next channeling would meet its sickness.
pub fn is_at_the_crisis(rules: &SparkRules, schooling: Schooling) -> bool {
    schooling.standing == Standing::Untrained
        && schooling.sickens_in.is_none()
        && channelings_left(rules, schooling) == 0
}

/// One of a creature's harmful spells, which goes off by itself: no mana and no roll.
pub fn stray_weave(
    content: &Content,
    user: Entity,
    stats: &Stats,
    aim: Cell,
    rng: &mut Generator,
) -> Option<(Id<SpellDef>, AbilityUsed)> {
    let mut spells = stats.spells.clone();
    spells.retain(|&spell| content[spell].ability.does_damage());
    let &id = spells.choose(rng)?;
    let potency = spells::potency(&content.rules.casting, &content[id], stats);
    Some((
        id,
        AbilityUsed {
            user: user.into(),
            ability: content[id].ability.clone(),
            aim: Some(aim),
            potency,
            leaves: None,
            only_on: None,
        },
    ))
}

fn channel_unbidden(
    mut abilities_used: MessageWriter<AbilityUsed>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    sight: Res<Sight>,
    mut rng: ResMut<PlayRng>,
    access: SourceAccess,
    player: Single<(Entity, &Position, &Stats, &Health, &Schooling)>,
    monsters: Query<(&Position, &Awareness, &Perceived)>,
) {
    let (rules, (player, &Position(here), stats, health, schooling)) =
        (&content.rules.spark, *player);
    if schooling.standing != Standing::Untrained || !health.is_below(rules.danger_below) {
        return;
    }
    let mut hunters: Vec<_> = monsters
        .iter()
        .filter(|(at, awareness, perceived)| {
            matches!(awareness, Awareness::Hunting { .. })
                && perceived.now != Perception::Unseen
                && sight.in_view.has(at.0)
        })
        .map(|(at, ..)| at.0)
        .collect();
    hunters.sort_unstable();
    if let Some(aim) = here.nearest(hunters.into_iter())
        && access.odds(player, here).is_ok()
        && Chance::percent(rules.unbidden).roll(&mut rng.0)
        && let Some((spell, weave)) = stray_weave(&content, player, stats, aim, &mut rng.0)
    {
        events.write(EventKind::ChanneledUnbidden(spell).of(player));
        abilities_used.write(weave);
    }
}

/// Channeling while a sickness is on its way adds no other: they are counted as one.
fn advance_sickness(
    mut commands: Commands,
    mut seen: MessageReader<GameEvent>,
    mut impacts: MessageWriter<Impact>,
    current: Res<CurrentAction>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    player: Single<(Entity, &Health, &mut Schooling)>,
) {
    use EventKind::*;
    let (rules, (target, health, mut schooling)) = (&content.rules.spark, player.into_inner());
    let is_channeling = |event: &&GameEvent| {
        event.subject == target
            && matches!(
                event.kind,
                Embraced(EmbraceOutcome::Held) | Drew(_) | ChanneledUnbidden(_)
            )
    };
    let has_channeled = seen.read().filter(is_channeling).count() > 0;
    if schooling.standing != Standing::Untrained {
        return;
    }
    let mut suffer = |effect| {
        impacts.write(Impact {
            origin: None,
            target,
            effect,
            potency: Potency::PLAIN,
            cause: Cause::Status(rules.sickness),
        })
    };
    let illness = Effect::Inflict {
        status: rules.sickness,
        turns: rules.sick_for,
        chance: 100,
    };
    let event = match (schooling.sickens_in, rules.delays.get(schooling.sicknesses)) {
        (Some(..=1), _) if current.ends_round() => {
            schooling.sickens_in = None;
            suffer(illness);
            Sickened(channelings_left(rules, *schooling))
        }
        (Some(rounds), _) => {
            schooling.sickens_in = Some(rounds - i32::from(current.ends_round()));
            return;
        }
        (None, _) if !has_channeled => return,
        (None, Some(&delay)) => {
            (schooling.sickens_in, schooling.sicknesses) =
                (Some(delay.into()), schooling.sicknesses + 1);
            SicknessLooms(delay.into())
        }
        (None, None) if Chance::percent(rules.deaths).roll(&mut rng.0) => {
            suffer(Effect::Damage {
                dice: Dice::default().plus(health.max),
                element: Element::Force,
                growth: 0,
            });
            Succumbed
        }
        (None, None) => {
            schooling.standing = Standing::Wilder;
            commands.entity(target).insert(Blocked);
            suffer(illness);
            BecameWilder
        }
    };
    commands.write_message(event.of(target));
}
