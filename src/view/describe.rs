//! Explanations of monsters, cells, items, spells and the character, with numbers from the data.

use super::{Attack, Contact, Foe, Knowledge, names};
use crate::{
    content::*,
    grid::Cell,
    model::{Item, NORMAL_SPEED, Potency, Sense, Stamina},
    rules::{casting, embrace::cast_fatigue, experience, missiles},
};

/// A title and some lines: what a tooltip shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    pub title: String,
    pub lines: Vec<(Tone, String)>,
}

impl Card {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            lines: Vec::new(),
        }
    }

    /// Adds a line, unless it is empty.
    pub fn line(mut self, tone: Tone, text: impl Into<String>) -> Self {
        self.lines
            .extend(Some((tone, text.into())).filter(|(_, text)| !text.is_empty()));
        self
    }

    /// Adds some short facts on one line.
    pub fn facts(self, tone: Tone, facts: impl IntoIterator<Item = String>) -> Self {
        let facts: Vec<_> = facts.into_iter().collect();
        self.line(tone, capitalised(&facts.join(" · ")))
    }
}

/// Whatever the character knows to be on a cell, with the odds of `attack` against it.
pub fn cell(knowledge: &Knowledge, cell: Cell, attack: Attack) -> Option<Card> {
    if let Some(found) = knowledge.contact_at(cell) {
        return Some(contact(knowledge, found, attack));
    }
    let terrain = knowledge.terrain(cell)?;
    let mut items = knowledge.map.items_at(cell);
    let card = match items.next() {
        Some(first) => item(knowledge, first),
        None => Card::new(capitalised(&terrain.name)),
    };
    let facts = [
        (cell == knowledge.here(), "you are here"),
        (!knowledge.sees(cell), "remembered"),
        (
            terrain.solid && !terrain.opaque,
            "stops missiles, but not sight",
        ),
        (terrain.wet, "loud to wade, but holds no scent"),
        (terrain.light.is_some(), "sheds light"),
        (
            knowledge.is_no_magic(cell),
            "nobody can touch the Source here",
        ),
    ];
    let others = items.map(|other| format!("also {}", names::item(&knowledge.content, other)));
    Some(
        card.facts(Tone::Plain, others)
            .facts(Tone::Faint, applying(facts)),
    )
}

fn applying<const N: usize>(facts: [(bool, &str); N]) -> impl Iterator<Item = String> {
    facts
        .into_iter()
        .filter(|&(applies, _)| applies)
        .map(|(_, fact)| fact.to_owned())
}

pub fn contact(knowledge: &Knowledge, contact: Contact, attack: Attack) -> Card {
    let Some(foe) = contact.foe else {
        return Card::new(names::mark(contact.sense)).line(
            Tone::Faint,
            "You know where it is, but not what. Light would show it.",
        );
    };
    let content = &*knowledge.content;
    let mut state = vec![
        format!("{} / {} health", foe.health.current, foe.health.max),
        names::state_of_mind(foe).to_owned(),
    ];
    state.extend(
        knowledge
            .wake_chance(foe)
            .map(|chance| format!("a step here wakes it {chance}")),
    );
    let statuses = foe.statuses.ids().map(|status| &content[status]);
    state.extend(
        statuses
            .filter(|status| status.hinders.is_none())
            .map(|status| status.name.clone()),
    );
    state.extend(
        foe.holding
            .map(|holder| format!("holding {}", content.half(holder.0).name)),
    );
    state.extend(applying([(
        contact.sense == Sense::Infravision,
        "seen by its warmth",
    )]));

    let yours = knowledge
        .forecast(attack, foe)
        .map(|odds| format!("{}: {odds}", attack_name(knowledge, attack)));
    let theirs = knowledge
        .forecast_blow_of(foe)
        .map(|odds| format!("Its blow: {odds}"));
    let powers = foe.stats.powers.iter().map(|power| power.does.clone());
    let spells = listed(
        "casts",
        foe.stats
            .spells
            .iter()
            .map(|&spell| content[spell].name.clone()),
    );
    Card::new(names::full_title(content, foe))
        .facts(Tone::Plain, state)
        .line(Tone::Warning, yours.unwrap_or_default())
        .line(Tone::Danger, theirs.unwrap_or_default())
        .facts(Tone::Source, powers.chain(spells))
        .facts(Tone::Plain, nature(foe))
        .line(Tone::Ghostly, past_life(content, foe).unwrap_or_default())
        .line(Tone::Faint, &foe.kind.description)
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
        Attack::Cast(spell) => content[spell].name.clone(),
        Attack::Use(index) => item(index).unwrap_or_default(),
    }
}

fn nature(foe: Foe) -> impl Iterator<Item = String> {
    let (kind, stats) = (foe.kind, foe.stats);
    let habits = applying([
        (stats[Stat::Speed] > NORMAL_SPEED, "fast"),
        (stats[Stat::Speed] < NORMAL_SPEED, "slow"),
        (kind.is(Trait::Rooted), "cannot move"),
        (kind.is(Trait::Invisible), "invisible"),
        (kind.is(Trait::OpensDoors), "opens doors"),
        (kind.senses.scent > 0, "hunts by scent"),
        (kind.senses.channeling > 0, "feels channeling"),
    ]);
    let elements = [
        Element::Fire,
        Element::Cold,
        Element::Lightning,
        Element::Poison,
        Element::Death,
    ];
    let with_resistance = |sign| {
        let has_sign = move |element: &Element| {
            element
                .resisted_by()
                .is_some_and(|stat| stats[stat].signum() == sign)
        };
        elements
            .into_iter()
            .filter(has_sign)
            .map(|element| format!("{element:?}").to_lowercase())
    };
    habits
        .chain(listed("resists", with_resistance(1)))
        .chain(listed("hurt by", with_resistance(-1)))
}

/// "resists fire, cold", or nothing for an empty list.
fn listed(lead: &str, things: impl Iterator<Item = String>) -> Option<String> {
    let things: Vec<_> = things.collect();
    (!things.is_empty()).then(|| format!("{lead} {}", things.join(", ")))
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

pub fn item(knowledge: &Knowledge, item: Item) -> Card {
    let (content, stats) = (&*knowledge.content, knowledge.me.stats);
    let kind = &content[item.kind];
    let mut facts = Vec::new();
    if let Some(weapon) = &kind.weapon {
        facts.push(format!("{} damage", weapon.blow.dice));
        facts.extend(
            weapon
                .blow
                .effects
                .iter()
                .map(|&it| effect(content, it, Potency::PLAIN)),
        );
        facts.push(format!(
            "{}.{} turns a blow",
            weapon.delay / 10,
            weapon.delay % 10
        ));
        facts.push(weapon.skill.title());
    }
    facts.extend(
        kind.abilities()
            .flat_map(|it| ability(content, it, missiles::potency(stats))),
    );
    facts.extend(modifiers(&kind.modifiers));
    facts.extend(
        kind.light
            .map(|light| format!("lights {} cells", light.radius)),
    );
    facts.extend(
        (kind.bulk > 0)
            .then(|| format!("bulk {}: hinders dodging, sneaking and casting", kind.bulk)),
    );
    Card::new(capitalised(&names::item(content, item)))
        .facts(Tone::Plain, facts)
        .line(Tone::Faint, &kind.description)
}

/// "Stealth 3".
pub fn skills(levels: &SkillLevels) -> impl Iterator<Item = String> {
    levels
        .trained()
        .map(|(skill, level)| format!("{} {level}", skill.title()))
}

/// "+2 armour".
pub fn modifiers(modifiers: &Modifiers) -> impl Iterator<Item = String> {
    modifiers.iter().map(|(stat, amount)| match stat {
        Stat::HealthPercent => format!("{amount:+}% health"),
        Stat::SeeInvisible => "shows the invisible".into(),
        _ if stat.is_resistance() || matches!(stat, Stat::Regeneration | Stat::Hearing) => {
            format!("{amount:+}% {}", stat.words())
        }
        _ => format!("{amount:+} {}", stat.words()),
    })
}

pub fn spell(knowledge: &Knowledge, id: Id<SpellDef>) -> Card {
    let (content, stats) = (&*knowledge.content, knowledge.me.stats);
    let spell = &content[id];
    let fatigue = cast_fatigue(&content.rules.source, spell.level, stats[Stat::Capacity]);
    let costs = [
        format!("{} mana", spell.level),
        format!(
            "{:.1} stamina",
            f64::from(fatigue) / f64::from(Stamina::POINT)
        ),
        format!("casts {}", knowledge.chance_to_cast(id)),
    ];
    let potency = casting::potency(&content.rules.casting, spell, stats);
    let schools = spell.schools.iter().map(|school| school.title());
    Card::new(&spell.name)
        .facts(Tone::Source, costs)
        .facts(Tone::Plain, ability(content, &spell.ability, potency))
        .facts(
            Tone::Faint,
            schools.chain([format!("power {}", potency.power)]),
        )
        .line(Tone::Faint, &spell.description)
}

fn ability(content: &Content, ability: &Ability, potency: Potency) -> Vec<String> {
    let mut facts: Vec<_> = ability
        .effects
        .iter()
        .map(|&it| effect(content, it, potency))
        .collect();
    facts.extend(match ability.shape {
        Shape::Caster => None,
        Shape::Missile { range } => Some(format!("range {range}")),
        Shape::Bolt { range } => Some(format!("pierces, range {range}")),
        Shape::Ball { range, radius } => Some(format!("range {range}, bursts {radius}")),
        Shape::Burst { radius } => Some(format!("all within {radius}")),
    });
    facts.extend(applying([(ability.never_misses, "never misses")]));
    facts
}

fn effect(content: &Content, effect: Effect, potency: Potency) -> String {
    match effect {
        Effect::Damage {
            dice,
            element,
            growth,
        } => {
            let dice = dice.grown(growth, potency.power).plus(potency.bonus);
            format!("{dice} {element:?} damage").to_lowercase()
        }
        Effect::Heal(dice) => format!("heals {dice}"),
        Effect::Inflict { status, turns, .. } => {
            format!("{} for {turns} turns", content[status].name)
        }
        Effect::Cure(status) => format!("no longer {}", content[status].name),
        Effect::Lull { .. } => "puts to sleep".into(),
        Effect::Refresh(dice) => {
            format!("{dice} stamina, up to {}%", content.rules.source.tea_limit)
        }
        Effect::Tire(dice) => format!("drains {dice} stamina"),
        Effect::Blink { range } => format!("jumps up to {range} cells"),
        Effect::Push { cells } => format!("throws back {cells}"),
        Effect::Illuminate(light) => format!("lights {} cells", light.radius),
    }
}

pub fn status(content: &Content, id: Id<StatusDef>, rounds: i32) -> Card {
    let status = &content[id];
    let each_turn = status
        .each_turn
        .iter()
        .map(|&it| format!("{} a turn", effect(content, it, Potency::PLAIN)));
    let staggers = applying([(
        status.hinders == Some(Hindrance::Confused),
        "you stagger, and cannot cast or aim",
    )]);
    Card::new(capitalised(&status.name))
        .facts(
            Tone::Plain,
            modifiers(&status.modifiers)
                .chain(each_turn)
                .chain(staggers),
        )
        .line(Tone::Faint, format!("{rounds} more turns"))
}

/// "Westlander Scout · level 3".
pub fn standing(knowledge: &Knowledge) -> String {
    let (content, me) = (&knowledge.content, &knowledge.me);
    let (species, background) = (
        &content[me.character.species],
        &content[me.character.background],
    );
    format!(
        "{} {} · level {}",
        species.name, background.name, me.stats.level
    )
}

/// The character sheet.
pub fn character(knowledge: &Knowledge) -> Card {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let growth = &content.rules.growth;
    let stat = |stat: &Stat| format!("{} {}", capitalised(&stat.words()), me.stats[*stat]);
    let total = me.experience.total() / experience::POINT;
    let next = experience::needed_for(growth, me.stats.level + 1) / experience::POINT;
    let mut progress = vec![
        format!("{total} experience"),
        format!("value {}", experience::value(growth, *me.experience)),
    ];
    progress.extend((me.stats.level < MAX_LEVEL).then(|| format!("next level at {next}")));
    let extras = [Stat::Infravision, Stat::Hearing, Stat::Encumbrance].iter();
    let extras = extras.chain(Stat::ALL.iter().filter(|stat| stat.is_resistance()));
    Card::new(&me.character.name)
        .line(Tone::Faint, standing(knowledge))
        .facts(Tone::Plain, progress)
        .facts(
            Tone::Plain,
            [Stat::Strength, Stat::Intelligence, Stat::Health]
                .iter()
                .map(stat),
        )
        .facts(
            Tone::Plain,
            [
                Stat::Accuracy,
                Stat::Damage,
                Stat::Armour,
                Stat::Evasion,
                Stat::Stealth,
            ]
            .iter()
            .map(stat),
        )
        .facts(
            Tone::Plain,
            extras.filter(|&&extra| me.stats[extra] != 0).map(stat),
        )
        .facts(Tone::Source, skills(&me.stats.skills))
}
