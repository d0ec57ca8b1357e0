//! Whatever is on a cell: a monster, items, a cloud, a trap, or just the ground.

pub mod draws;
pub mod finds;
pub mod forecasts;

use bevy::prelude::*;
use strum::VariantArray;

use self::forecasts::{forecast, forecast_blow_of};
use crate::{
    content::{
        Carrier, Effect, Element, HazardKind, Sense, Stat, Tone, Trait, Trigger, TriggerOccasion,
        capitalised, say, text,
    },
    engine::{
        Fact, NORMAL_SPEED, Potency, Stats, ground_potency, trigger_potency,
        view::{
            Attack, Card, Contact, Describer, Foe, Knowledge, applying, listed, names,
            refusal_words,
        },
    },
    features::{
        abilities::view::{attack_name, chance_to_make},
        awareness::view::{hearing::chance_to_wake, state_of_mind},
        bosses::view::{describe_phase, weakness},
        circles::view::place_in_circle,
        detection::view::{name_of_mark, name_of_sense},
        doors::rules::{DoorMethod, best_entry},
        embrace::{
            components::{BurntOut, Shielded, Strain},
            view::{shield_points, turns_to_stilling},
        },
        gathering::view::{cut_odds, gathered_by},
        ghosts::view::past_life,
        items::view::item_card,
        packs::view::pack_facts,
        portals::view::add_portal_facts,
        terrain::view::facts::{describe_cloud, terrain_facts},
        tolerance::view::terms_of_peace,
        travelling::view::gateway_here,
        wards::view::describe_ward,
    },
    grid::Cell,
};

/// Whatever the character knows to be on a cell, with the odds of `attack` against it.
pub fn cell_card(knowledge: &Knowledge, cell: Cell, attack: Attack) -> Option<Card> {
    if let Some(found) = knowledge.creatures.contact_at(cell) {
        return Some(contact_card(knowledge, found, attack));
    }
    let (content, terrain) = (&*knowledge.content, knowledge.floor.terrain(cell)?);
    let mut items = knowledge.floor.map.items_at(cell);
    let card = match items.next() {
        Some(first) => item_card(knowledge, first),
        None => Card::new(capitalised(&terrain.name)),
    };
    let card = match terrain.portal {
        Some(portal) => add_portal_facts(knowledge, card, portal),
        None => card,
    };
    let (tile, potency) = (
        knowledge.floor.map.tile(cell)?,
        ground_potency(content, knowledge.run.floor),
    );
    let no_magic = say!(
        content,
        "examine.nobody_can_touch",
        source = content.rules.source.name
    );
    let facts = [
        (
            cell == knowledge.here(),
            text!(content, "examine.you_are_here"),
        ),
        (
            gateway_here(knowledge) == Some(cell),
            text!(content, "examine.your_gateway_which"),
        ),
        (
            !knowledge.floor.sees(cell),
            text!(content, "examine.remembered"),
        ),
        (
            terrain.solid && !terrain.opaque,
            text!(content, "examine.stops_missiles_but"),
        ),
        (terrain.warded, text!(content, "examine.nothing_digs_or")),
        (
            terrain.uses().next().is_some(),
            text!(content, "examine.walk_into_it"),
        ),
        (
            terrain.light.is_some(),
            text!(content, "examine.sheds_light"),
        ),
        (knowledge.floor.is_no_magic(cell), &no_magic),
    ];
    let effects = |lead: &str, effects: &[Effect], power| {
        listed(
            &format!("{lead}:"),
            effects
                .iter()
                .map(|&it| Describer::of(knowledge).effect(it, Potency::of_power(power))),
        )
    };
    let hazard = terrain.hazard.as_ref().and_then(|hazard| {
        let lead = if hazard.kind == HazardKind::Chasm {
            text!(content, "examine.fall_to_floor")
        } else {
            text!(content, "examine.each_turn")
        };
        effects(lead, &hazard.effects, potency.power)
    });
    let cloud = knowledge
        .floor
        .cloud_at(cell)
        .map(|it| describe_cloud(Describer::of(knowledge), it));
    let tracks = knowledge
        .floor
        .tracks(knowledge.clock.turn)
        .filter(|it| it.0 == cell)
        .map(|(_, kind, age)| match age {
            0 => say!(content, "examine.fresh_name", name = kind.name),
            _ => say!(content, "examine.turns_old", name = kind.name, turns = age),
        });
    let trap = knowledge
        .floor
        .map
        .traps
        .iter()
        .find(|&&(at, _)| at == cell);
    let trap = trap.and_then(|(_, trap)| {
        effects(
            &say!(content, "examine.your_name", name = content[trap.kind].name),
            &content[trap.kind].effects,
            trap.power,
        )
    });
    let entry = best_entry(&content.rules.doors, terrain, knowledge.me.stats, true).and_then(
        |(entry, chance)| match entry {
            DoorMethod::Handle => None,
            DoorMethod::Pick => Some(say!(content, "examine.you_pick_it", chance)),
            DoorMethod::Bash => Some(say!(content, "examine.you_bash_it", chance)),
        },
    );
    Some(
        card.facts(
            Tone::Plain,
            items.map(|other| {
                say!(
                    content,
                    "examine.also_item",
                    item = names::item(content, &knowledge.unidentified, other)
                )
            }),
        )
        .facts(Tone::Danger, hazard.into_iter().chain(cloud))
        .facts(Tone::Warning, trap.into_iter().chain(entry))
        .facts(
            Tone::Source,
            Describer::of(knowledge).triggers(Carrier::Terrain(tile), potency),
        )
        .facts(Tone::Warning, tracks)
        .facts(Tone::Warning, describe_ward(knowledge, cell))
        .facts(
            Tone::Danger,
            applying([(
                knowledge.floor.is_marked(cell),
                text!(content, "examine.something_is_about"),
            )]),
        )
        .facts(Tone::Plain, terrain_facts(content, terrain))
        .facts(Tone::Faint, applying(facts)),
    )
}

pub fn contact_card(knowledge: &Knowledge, contact: Contact, attack: Attack) -> Card {
    let foe = contact.foe.filter(|it| it.ally.is_none());
    let odds = foe.and_then(|foe| odds_against(knowledge, attack, foe));
    contact_card_with(
        knowledge,
        contact,
        attack,
        odds.map(|it| (Tone::Warning, it)),
    )
}

/// `odds` are the lines that say what the attack would do.
fn contact_card_with(
    knowledge: &Knowledge,
    contact: Contact,
    attack: Attack,
    odds: impl IntoIterator<Item = (Tone, String)>,
) -> Card {
    let found_by = say!(
        knowledge,
        "examine.found_by",
        sense = name_of_sense(&knowledge.content, contact.sense)
    );
    let Some(foe) = contact.foe else {
        return Card::new(capitalised(name_of_mark(&knowledge.content, contact.sense)))
            .facts(Tone::Plain, [found_by])
            .with_lines(odds)
            .line(Tone::Faint, text!(knowledge, "examine.you_know_where"));
    };
    let (content, believed) = (&*knowledge.content, knowledge.believed(foe));
    let health = match foe.measured_health() {
        Some(health) => say!(
            content,
            "examine.health",
            current = health.current,
            health = health.max
        ),
        None => say!(
            content,
            "examine.health_percent_health",
            health_percent = foe.health_percent()
        ),
    };
    let mut state = vec![health, state_of_mind(foe).to_owned()];
    state.extend(
        chance_to_wake(knowledge, foe)
            .map(|chance| say!(content, "examine.chance_that_your", chance)),
    );
    let statuses = foe
        .statuses
        .ids()
        .map(|status| content[status].name.clone());
    state.extend(statuses.filter(|name| name != state_of_mind(foe)));
    state.extend(foe.holding.map(|holder| {
        say!(
            content,
            "examine.holding",
            half = content.half(holder.0).name
        )
    }));
    state.extend(
        foe.stamina
            .map(|stamina| say!(content, "examine.stamina", percent = stamina.percent())),
    );
    state.extend(
        gathered_by(knowledge, foe).map(|it| say!(content, "examine.preparing", value = it)),
    );
    state.extend(cut_odds(knowledge, foe.cell));
    state.extend(place_in_circle(foe));
    state.extend(foe.get().and_then(|&it| describe_phase(content, it)));
    state.extend(
        foe.get::<Strain>()
            .filter(|it| it.0 > 0)
            .map(|it| say!(content, "count.strains", strains = it.0)),
    );
    state.extend(
        foe.get::<BurntOut>()
            .is_some()
            .then(|| text!(content, "examine.burnt_out").into()),
    );
    if let Some(shield) = foe.get::<Shielded>() {
        state.push(say!(
            content,
            "examine.shield",
            shield_points = shield_points(content, shield)
        ));
        let is_yours = shield.holders.contains(knowledge.me.uid);
        state.extend(is_yours.then(|| {
            say!(
                content,
                "examine.can_be_stilled",
                turns = turns_to_stilling(knowledge, shield)
            )
        }));
    }
    if foe.ally.is_some() {
        let hint = if foe.is_resident() {
            text!(content, "examine.walk_up_to")
        } else {
            text!(content, "examine.walk_into_them")
        };
        let card = Card::new(names::full_title(foe)).facts(Tone::Good, state);
        return card
            .with_lines(odds)
            .line(Tone::Plain, hint)
            .line(Tone::Faint, &foe.known.kind.description);
    }
    state.extend(
        foe.is_spawned
            .then(|| text!(content, "examine.gives_no_experience").into()),
    );
    state.extend(
        (foe.is_polymorphed && !foe.known.is(Trait::Unique))
            .then(|| text!(content, "examine.gives_no_extra").into()),
    );
    state.extend((contact.sense != Sense::Light).then_some(found_by));
    let its = capitalised(&names::pronouns(content, foe.known.kind)[1]);
    let theirs = match forecast_blow_of(knowledge, foe).map(|it| it.in_words(content)) {
        Some(odds) => say!(content, "examine.its_blow_odds", its, odds),
        None if foe.known.knows(Fact::BlowStrength) => String::new(),
        None => say!(content, "examine.its_blow", its),
    };
    let powers = listed(
        text!(content, "examine.can"),
        believed
            .powers
            .iter()
            .map(|&power| names::power(content, &content[power], foe.known.kind)),
    );
    let potency = trigger_potency(content, &believed);
    let triggers = believed
        .triggers
        .iter()
        .filter_map(|&it| Describer::of(knowledge).trigger(it, potency));
    let spells = listed(
        text!(content, "examine.weaves"),
        believed
            .spells
            .iter()
            .map(|&spell| content[spell].name.clone()),
    );
    Card::new(names::full_title(foe))
        .facts(Tone::Plain, state)
        .with_lines(odds)
        .facts(Tone::Warning, pack_facts(knowledge, foe))
        .facts(Tone::Good, terms_of_peace(foe))
        .facts(Tone::Warning, own_triggers(knowledge, attack))
        .line(Tone::Danger, theirs)
        .line(
            Tone::Faint,
            if foe.known.knows(Fact::Toughness) {
                ""
            } else {
                text!(content, "examine.unknown_odds")
            },
        )
        .facts(Tone::Source, powers.into_iter().chain(spells))
        .facts(Tone::Warning, triggers)
        .facts(Tone::Plain, nature(foe, &believed))
        .line(Tone::Good, weakness(foe.known).unwrap_or_default())
        .line(Tone::Ghostly, past_life(knowledge, foe).unwrap_or_default())
        .line(Tone::Faint, &foe.known.kind.description)
}

/// "Magic Dart: to hit 84% · 3–9 damage", or why it would come to nothing.
pub fn odds_against(knowledge: &Knowledge, attack: Attack, foe: Foe) -> Option<String> {
    let (name, odds) = (
        attack_name(knowledge, attack),
        forecast(knowledge, attack, foe)?.in_words(&knowledge.content),
    );
    let reach = knowledge.ability(attack).map(|it| it.shape.reach());
    Some(match (chance_to_make(knowledge, attack), reach) {
        (Err(refusal), _) => say!(
            knowledge,
            "examine.name_to_hit_refusal",
            name,
            reason = refusal_words(&knowledge.content, refusal)
        ),
        _ if knowledge.reaches(attack, foe.cell) => format!("{name}: {odds}"),
        (_, None) => say!(knowledge, "examine.once_beside_it", name, odds),
        (_, Some(reach)) if knowledge.here().distance_to(foe.cell) > reach => {
            say!(knowledge, "examine.out_of_range", name)
        }
        _ => say!(knowledge, "examine.something_is_in", name),
    })
}

/// What the character's own gear and nature add to an attack.
fn own_triggers(knowledge: &Knowledge, attack: Attack) -> Vec<String> {
    let (content, stats) = (&*knowledge.content, knowledge.me.stats);
    let follows = |trigger: &Trigger| {
        matches!(
            (trigger.on, attack),
            (TriggerOccasion::Hits, Attack::Melee)
                | (TriggerOccasion::Casts, Attack::Cast(..))
                | (TriggerOccasion::Kills, _)
        )
    };
    let triggers = stats
        .triggers
        .iter()
        .filter(|&&it| content.trigger(it).is_some_and(follows));
    triggers
        .filter_map(|&it| Describer::of(knowledge).trigger(it, trigger_potency(content, stats)))
        .collect()
}

/// The few remembered things that matter most in a fight. Recall has the rest.
fn nature(foe: Foe, believed: &Stats) -> impl Iterator<Item = String> {
    let senses = Some(foe.known.kind.senses).filter(|_| foe.known.knows(Fact::Senses));
    let habits = applying([
        (
            believed[Stat::Speed] > NORMAL_SPEED,
            text!(foe, "examine.fast"),
        ),
        (
            believed[Stat::Speed] < NORMAL_SPEED,
            text!(foe, "examine.slow"),
        ),
        (
            believed.has(Trait::Rooted),
            text!(foe, "examine.cannot_move"),
        ),
        (
            believed.has(Trait::Invisible),
            text!(foe, "examine.invisible"),
        ),
        (believed.has(Trait::Evasive), text!(foe, "examine.evasive")),
        (believed.has(Trait::Breeds), text!(foe, "examine.breeds")),
        (
            believed[Stat::Unweaving] > 0,
            text!(foe, "examine.spells_can_fail"),
        ),
        (
            believed.has(Trait::PassesWalls),
            text!(foe, "examine.passes_walls"),
        ),
        (
            believed.gait().opens_doors,
            text!(foe, "examine.gets_through_doors"),
        ),
        (
            senses.is_some_and(|senses| senses.scent > 0),
            text!(foe, "examine.hunts_by_scent"),
        ),
        (
            senses.is_some_and(|senses| senses.channeling > 0),
            text!(foe, "examine.senses_magic_in"),
        ),
    ]);
    let elements = |ordering| {
        let differs = move |it: &&Element| {
            it.stat().is_some() && believed.takes(**it).cmp(&it.usually_taken()) == ordering
        };
        Element::VARIANTS
            .iter()
            .filter(differs)
            .map(|element| element.words(foe.language()))
    };
    habits
        .chain(listed(
            text!(foe, "examine.resists"),
            elements(std::cmp::Ordering::Less),
        ))
        .chain(listed(
            text!(foe, "examine.hurt_by"),
            elements(std::cmp::Ordering::Greater),
        ))
}
