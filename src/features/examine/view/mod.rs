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
        capitalised, counted,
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
    let no_magic = format!("nobody can touch the {} here", content.rules.source.name);
    let facts = [
        (cell == knowledge.here(), "you are here"),
        (
            gateway_here(knowledge) == Some(cell),
            "your gateway, which leads back once",
        ),
        (!knowledge.floor.sees(cell), "remembered"),
        (
            terrain.solid && !terrain.opaque,
            "stops missiles, but not sight",
        ),
        (terrain.warded, "nothing digs or passes through it"),
        (terrain.uses().next().is_some(), "walk into it to use it"),
        (terrain.light.is_some(), "sheds light"),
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
            "a fall to the floor below"
        } else {
            "each turn"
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
            0 => format!("fresh {}", kind.name),
            _ => format!("{}, {} old", kind.name, counted(age, "turn")),
        });
    let trap = knowledge
        .floor
        .map
        .traps
        .iter()
        .find(|&&(at, _)| at == cell);
    let trap = trap.and_then(|(_, trap)| {
        effects(
            &format!("your {}", content[trap.kind].name),
            &content[trap.kind].effects,
            trap.power,
        )
    });
    let entry = best_entry(&content.rules.doors, terrain, knowledge.me.stats, true).and_then(
        |(entry, chance)| match entry {
            DoorMethod::Handle => None,
            DoorMethod::Pick => Some(format!("you pick it {chance} of turns")),
            DoorMethod::Bash => Some(format!("you bash it down {chance} of turns, loudly")),
        },
    );
    Some(
        card.facts(
            Tone::Plain,
            items.map(|other| {
                format!(
                    "also {}",
                    names::item(content, &knowledge.unidentified, other)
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
                "something is about to strike here",
            )]),
        )
        .facts(Tone::Plain, terrain_facts(content, terrain))
        .facts(Tone::Faint, applying(facts)),
    )
}

pub fn contact_card(knowledge: &Knowledge, contact: Contact, attack: Attack) -> Card {
    let found_by = format!("found by {}", name_of_sense(contact.sense));
    let Some(foe) = contact.foe else {
        return Card::new(name_of_mark(contact.sense))
            .facts(Tone::Plain, [found_by])
            .line(Tone::Faint, "You know where it is, but not what.");
    };
    let (content, believed) = (&*knowledge.content, knowledge.believed(foe));
    let health = match foe.measured_health() {
        Some(health) => format!("{} / {} health", health.current, health.max),
        None => format!("{}% health", foe.health_percent()),
    };
    let mut state = vec![health, state_of_mind(foe).to_owned()];
    state.extend(
        chance_to_wake(knowledge, foe)
            .map(|chance| format!("chance that your step wakes it {chance}")),
    );
    let statuses = foe
        .statuses
        .ids()
        .map(|status| content[status].name.clone());
    state.extend(statuses.filter(|name| name != state_of_mind(foe)));
    state.extend(
        foe.holding
            .map(|holder| format!("holding {}", content.half(holder.0).name)),
    );
    state.extend(
        foe.stamina
            .map(|stamina| format!("{}% stamina", stamina.percent())),
    );
    state.extend(gathered_by(knowledge, foe).map(|it| format!("preparing: {it}")));
    state.extend(cut_odds(knowledge, foe.cell));
    state.extend(place_in_circle(foe));
    state.extend(foe.get().and_then(|&it| describe_phase(content, it)));
    state.extend(
        foe.get::<Strain>()
            .filter(|it| it.0 > 0)
            .map(|it| counted(it.0, "strain")),
    );
    state.extend(foe.get::<BurntOut>().is_some().then(|| "burnt out".into()));
    if let Some(shield) = foe.get::<Shielded>() {
        state.push(format!("shield: {}", shield_points(shield)));
        let is_yours = shield.holders.contains(knowledge.me.uid);
        state.extend(is_yours.then(|| {
            format!(
                "can be stilled in {}",
                counted(turns_to_stilling(knowledge, shield), "turn")
            )
        }));
    }
    if foe.ally.is_some() {
        let hint = if foe.is_resident() {
            "Walk up to talk."
        } else {
            "Walk into them to change places."
        };
        let card = Card::new(names::full_title(foe)).facts(Tone::Good, state);
        return card
            .line(Tone::Plain, hint)
            .line(Tone::Faint, &foe.known.kind.description);
    }
    state.extend(foe.is_spawned.then(|| "gives no experience".into()));
    state.extend(
        (foe.is_polymorphed && !foe.known.is(Trait::Unique))
            .then(|| "gives no extra experience in this shape".into()),
    );
    state.extend((contact.sense != Sense::Light).then_some(found_by));
    let yours = odds_against(knowledge, attack, foe);
    let its = capitalised(names::pronouns(foe.known.kind)[1]);
    let theirs = match forecast_blow_of(knowledge, foe) {
        Some(odds) => format!("{its} blow: {odds}"),
        None if foe.known.knows(Fact::BlowStrength) => String::new(),
        None => format!("{its} blow: ?"),
    };
    let powers = listed(
        "can",
        believed
            .powers
            .iter()
            .map(|&power| names::power(&content[power], foe.known.kind)),
    );
    let potency = trigger_potency(content, &believed);
    let triggers = believed
        .triggers
        .iter()
        .filter_map(|&it| Describer::of(knowledge).trigger(it, potency));
    let spells = listed(
        "weaves",
        believed
            .spells
            .iter()
            .map(|&spell| content[spell].name.clone()),
    );
    Card::new(names::full_title(foe))
        .facts(Tone::Plain, state)
        .facts(Tone::Warning, pack_facts(knowledge, foe))
        .line(Tone::Warning, yours.unwrap_or_default())
        .facts(Tone::Warning, own_triggers(knowledge, attack))
        .line(Tone::Danger, theirs)
        .facts(Tone::Source, powers.into_iter().chain(spells))
        .facts(Tone::Warning, triggers)
        .facts(Tone::Plain, nature(foe, &believed))
        .line(Tone::Good, weakness(foe.known).unwrap_or_default())
        .line(Tone::Ghostly, past_life(knowledge, foe).unwrap_or_default())
        .line(Tone::Faint, &foe.known.kind.description)
}

/// "Magic Dart: lands 84% · 3–9 damage", or why it would come to nothing.
fn odds_against(knowledge: &Knowledge, attack: Attack, foe: Foe) -> Option<String> {
    let (name, odds) = (
        attack_name(knowledge, attack),
        forecast(knowledge, attack, foe)?,
    );
    let reach = knowledge.ability(attack).map(|it| it.shape.reach());
    Some(match (chance_to_make(knowledge, attack), reach) {
        (Err(refusal), _) => format!(
            "{name}: to hit 0%. {}",
            refusal_words(&knowledge.content, refusal)
        ),
        _ if knowledge.reaches(attack, foe.cell) => format!("{name}: {odds}"),
        (_, None) => format!("{name}, once beside it: {odds}"),
        (_, Some(reach)) if knowledge.here().distance_to(foe.cell) > reach => {
            format!("{name}: out of range")
        }
        _ => format!("{name}: something is in the way"),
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
        (believed[Stat::Speed] > NORMAL_SPEED, "fast"),
        (believed[Stat::Speed] < NORMAL_SPEED, "slow"),
        (believed.has(Trait::Rooted), "cannot move"),
        (believed.has(Trait::Invisible), "invisible"),
        (believed.has(Trait::Evasive), "evasive"),
        (believed.has(Trait::Breeds), "breeds"),
        (believed[Stat::Unweaving] > 0, "spells can fail against it"),
        (believed.has(Trait::PassesWalls), "passes walls"),
        (believed.gait().opens_doors, "gets through doors"),
        (
            senses.is_some_and(|senses| senses.scent > 0),
            "hunts by scent",
        ),
        (
            senses.is_some_and(|senses| senses.channeling > 0),
            "senses magic in use",
        ),
    ]);
    let elements = |ordering| {
        let differs = move |it: &&Element| {
            it.stat().is_some() && believed.takes(**it).cmp(&it.usually_taken()) == ordering
        };
        Element::VARIANTS
            .iter()
            .filter(differs)
            .map(|element| element.words())
    };
    habits
        .chain(listed("resists", elements(std::cmp::Ordering::Less)))
        .chain(listed("hurt by", elements(std::cmp::Ordering::Greater)))
}
