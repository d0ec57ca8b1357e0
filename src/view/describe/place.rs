//! Whatever is on a cell: a monster, items, a cloud, a trap, or just the ground.

use super::{Card, applying, effect, item, listed};
use crate::{
    content::*,
    grid::Cell,
    model::{Fact, NORMAL_SPEED, Potency, Stats},
    rules::doors::{self, Entry},
    view::{Attack, Contact, Foe, Knowledge, names, source::shield_points},
};
use strum::VariantArray;

/// Whatever the character knows to be on a cell, with the odds of `attack` against it.
pub fn cell(knowledge: &Knowledge, cell: Cell, attack: Attack) -> Option<Card> {
    if let Some(found) = knowledge.contact_at(cell) {
        return Some(contact(knowledge, found, attack));
    }
    let (content, terrain) = (&*knowledge.content, knowledge.terrain(cell)?);
    let mut items = knowledge.map.items_at(cell);
    let card = match items.next() {
        Some(first) => item(knowledge, first),
        None => Card::new(capitalised(&terrain.name)),
    };
    let card = match terrain.portal {
        Some(portal) => super::story::portal(knowledge, card, portal),
        None => card,
    };
    let no_magic = format!("nobody can touch the {} here", content.rules.source.name);
    let facts = [
        (cell == knowledge.here(), "you are here"),
        (
            knowledge.gateway() == Some(cell),
            "your gateway, which leads back once",
        ),
        (!knowledge.sees(cell), "remembered"),
        (
            terrain.solid && !terrain.opaque,
            "stops missiles, but not sight",
        ),
        (terrain.warded, "nothing digs or passes through it"),
        (terrain.wet, "loud to wade, but holds no scent"),
        (terrain.light.is_some(), "sheds light"),
        (knowledge.is_no_magic(cell), &no_magic),
    ];
    let effects = |lead: &str, effects: &[Effect], power| {
        listed(
            &format!("{lead}:"),
            effects
                .iter()
                .map(|&it| effect(content, it, Potency::of_power(power))),
        )
    };
    let hazard = terrain.hazard.as_ref().and_then(|hazard| {
        let lead = if hazard.kind == HazardKind::Chasm {
            "a fall to the floor below"
        } else {
            "each turn"
        };
        effects(lead, &hazard.effects, 0)
    });
    let cloud = knowledge.clouds().find(|&(at, _)| at == cell);
    let cloud = cloud.and_then(|(_, cloud)| {
        effects(
            &content[cloud.kind].name,
            &content[cloud.kind].effects,
            cloud.power,
        )
    });
    let trap = knowledge.map.traps.iter().find(|&&(at, _)| at == cell);
    let trap = trap.and_then(|(_, trap)| {
        effects(
            &format!("your {}", content[trap.kind].name),
            &content[trap.kind].effects,
            trap.power,
        )
    });
    let entry = doors::best_entry(&content.rules.doors, terrain, knowledge.me.stats, true)
        .and_then(|(entry, chance)| match entry {
            Entry::Handle => None,
            Entry::Pick => Some(format!("you pick it {chance} of turns")),
            Entry::Bash => Some(format!("you bash it down {chance} of turns, loudly")),
        });
    Some(
        card.facts(
            Tone::Plain,
            items.map(|other| format!("also {}", names::item(content, &knowledge.guises, other))),
        )
        .facts(Tone::Danger, hazard.into_iter().chain(cloud))
        .facts(Tone::Warning, trap.into_iter().chain(entry))
        .facts(Tone::Faint, applying(facts)),
    )
}

pub fn contact(knowledge: &Knowledge, contact: Contact, attack: Attack) -> Card {
    let found_by = format!("found by {}", names::sense(contact.sense));
    let Some(foe) = contact.foe else {
        return Card::new(names::mark(contact.sense))
            .facts(Tone::Plain, [found_by])
            .line(Tone::Faint, "You know where it is, but not what.");
    };
    let (content, believed) = (&*knowledge.content, knowledge.believed(foe));
    let health = match foe.known.knows(Fact::Toughness) {
        true => format!("{} / {} health", foe.health.current, foe.health.max),
        false => {
            // Rounded up, since nothing alive has none.
            let [current, max] = [foe.health.current, foe.health.max].map(|it| it.max(1) as u64);
            format!("{}% health", (100 * current).div_ceil(max))
        }
    };
    let mut state = vec![health, names::state_of_mind(foe).to_owned()];
    state.extend(
        knowledge
            .wake_chance(foe)
            .map(|chance| format!("a step here wakes it {chance}")),
    );
    let statuses = foe
        .statuses
        .ids()
        .map(|status| content[status].name.clone());
    state.extend(statuses.filter(|name| name != names::state_of_mind(foe)));
    state.extend(
        foe.holding
            .map(|holder| format!("holding {}", content.half(holder.0).name)),
    );
    state.extend(
        foe.stamina
            .map(|stamina| format!("{}% stamina", stamina.percent())),
    );
    state.extend(foe.is_burnt_out.then(|| "burnt out".into()));
    if let Some(shield) = foe.shielded {
        state.push(format!("shield: {}", shield_points(shield)));
        let is_yours = shield.holders.contains(knowledge.me.uid);
        state.extend(is_yours.then(|| {
            format!(
                "can be stilled in {}",
                counted(knowledge.turns_to_stilling(shield), "turn")
            )
        }));
    }
    if foe.ally.is_some() {
        let hint = if foe.is_resident() {
            "Walk up to talk."
        } else {
            "Walk into them to change places."
        };
        let card = Card::new(names::full_title(content, foe)).facts(Tone::Good, state);
        return card
            .line(Tone::Plain, hint)
            .line(Tone::Faint, &foe.known.kind.description);
    }
    state.extend(foe.is_spawned.then(|| "worth nothing slain".into()));
    state.extend(
        foe.is_polymorphed
            .then(|| "worth no more than it was".into()),
    );
    state.extend((contact.sense != Sense::Light).then_some(found_by));
    let yours = odds_against(knowledge, attack, foe);
    let its = capitalised(names::pronouns(foe.known.kind)[1]);
    let theirs = match knowledge.forecast_blow_of(foe) {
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
    let spells = listed(
        "weaves",
        believed
            .spells
            .iter()
            .map(|&spell| content[spell].name.clone()),
    );
    Card::new(names::full_title(content, foe))
        .facts(Tone::Plain, state)
        .line(Tone::Warning, yours.unwrap_or_default())
        .line(Tone::Danger, theirs)
        .facts(Tone::Source, powers.into_iter().chain(spells))
        .facts(Tone::Plain, nature(foe, &believed))
        .line(Tone::Ghostly, past_life(content, foe).unwrap_or_default())
        .line(Tone::Faint, &foe.known.kind.description)
}

/// "Magic Dart: lands 84% · 3–9 damage", or why it would come to nothing.
fn odds_against(knowledge: &Knowledge, attack: Attack, foe: Foe) -> Option<String> {
    let (name, odds) = (
        attack_name(knowledge, attack),
        knowledge.forecast(attack, foe)?,
    );
    let reach = knowledge.ability(attack).map(|it| it.shape.reach());
    Some(match (knowledge.chance_to_make(attack), reach) {
        (Err(refusal), _) => format!("{name}: lands 0%. {}", knowledge.words_of(refusal)),
        _ if knowledge.reaches(attack, foe.cell) => format!("{name}: {odds}"),
        (_, None) => format!("{name}, once beside it: {odds}"),
        (_, Some(reach)) if knowledge.here().distance_to(foe.cell) > reach => {
            format!("{name}: out of range")
        }
        _ => format!("{name}: something is in the way"),
    })
}

pub fn attack_name(knowledge: &Knowledge, attack: Attack) -> String {
    let content = &knowledge.content;
    let item = |index| {
        knowledge
            .me
            .pack
            .get(index)
            .map(|item| capitalised(&content[item.kind].name))
    };
    match attack {
        Attack::Melee => "Your blow".into(),
        Attack::Shoot => "Your shot".into(),
        Attack::Stored => knowledge
            .me
            .library
            .stored
            .map(|spell| format!("Stored {}", content[spell].name))
            .unwrap_or_default(),
        Attack::Cast(spell) => content[spell].name.clone(),
        Attack::Talent(talent) => content[talent].name.clone(),
        Attack::Use(index) => item(index).unwrap_or_default(),
    }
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
        (believed[Stat::Unweaving] > 0, "weaves come apart on it"),
        (believed.has(Trait::PassesWalls), "passes walls"),
        (believed.gait().opens_doors, "gets through doors"),
        (
            senses.is_some_and(|senses| senses.scent > 0),
            "hunts by scent",
        ),
        (
            senses.is_some_and(|senses| senses.channeling > 0),
            "feels channeling",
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

fn past_life(content: &Content, foe: Foe) -> Option<String> {
    let bones = &foe.ghost?.bones;
    let life = &bones.life;
    let species = &content[life.species].name;
    let mut story = format!(
        "Once a level {} {species}, slain by {}.",
        life.level, life.killer
    );
    if !bones.slain_by.is_empty() {
        story += &format!(
            " Put down since by {}, and back for more.",
            bones.slain_by.join(", then ")
        );
    }
    Some(story)
}
