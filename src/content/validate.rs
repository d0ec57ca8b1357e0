//! Checks that span fields or files. Ranges and ids are checked while parsing.

use super::{
    Content, Effect, Element, Hindrance, Id, Line, Manner, MonsterDef, PowerKind, Shape, Skill,
    Stairs, Stat, TerrainDef, Trait, plain_name,
};

/// Something wrong with the data file at `path`, or with one entry of it.
pub struct Problem {
    pub path: &'static str,
    pub entry: Option<&'static str>,
    pub cause: String,
}

struct Checklist {
    path: &'static str,
    entry: Option<&'static str>,
    problems: Vec<Problem>,
}

impl Checklist {
    fn file(&mut self, path: &'static str) {
        (self.path, self.entry) = (path, None);
    }

    fn entry(&mut self, id: &'static str) {
        self.entry = Some(id);
    }

    fn require(&mut self, holds: bool, cause: impl Into<String>) {
        if !holds {
            self.problems.push(Problem {
                path: self.path,
                entry: self.entry,
                cause: cause.into(),
            });
        }
    }
}

pub fn problems(content: &Content) -> Vec<Problem> {
    let mut list = Checklist {
        path: "",
        entry: None,
        problems: Vec::new(),
    };
    for check in [
        rules, terrain, regions, monsters, creatures, spells, items, ghosts, messages,
    ] {
        check(content, &mut list);
    }
    list.problems
}

fn rules(content: &Content, list: &mut Checklist) {
    list.file("data/rules.ron");
    let source = &content.rules.source;
    list.require(
        source.exhausted_at < source.burnout_from && source.burnout_from < source.certain_from,
        "exhausted_at, burnout_from and certain_from must rise in that order",
    );
    let combat = &content.rules.combat;
    list.require(
        combat.worst_hit <= combat.best_hit,
        "worst_hit is above best_hit",
    );
}

fn terrain(content: &Content, list: &mut Checklist) {
    list.file("data/terrain.ron");
    for (id, terrain) in content.terrain.iter() {
        list.entry(id.as_str());
        list.require(!terrain.sprites.is_empty(), "it needs at least one sprite");
        let is_ground =
            |tile: &Id<TerrainDef>| !content[*tile].solid && content[*tile].is_passable();
        list.require(
            [terrain.opens_to, terrain.breaks_to, terrain.digs_to]
                .iter()
                .flatten()
                .all(is_ground),
            "it opens to something solid or a hazard",
        );
        list.require(
            terrain
                .locks_to
                .iter()
                .chain(&terrain.bars_to)
                .all(|&fast| content[fast].is_passable()),
            "what it locks or bars to must be a door",
        );
        list.require(
            terrain.hazard.is_none() || !terrain.solid,
            "a hazard cannot be solid",
        );
        let shares_symbol =
            |other: &TerrainDef| other.symbol.is_some() && other.symbol == terrain.symbol;
        let sharers = content
            .terrain
            .values()
            .filter(|other| shares_symbol(other))
            .count();
        list.require(sharers <= 1, "another terrain has the same symbol");
    }
}

fn regions(content: &Content, list: &mut Checklist) {
    list.file("data/regions.ron");
    list.require(
        content.regions.ids().next().is_some(),
        "there must be at least one region",
    );
    for (id, region) in content.regions.iter() {
        list.entry(id.as_str());
        let tiles = &region.tiles;
        let walkable = |tile: Id<TerrainDef>| !content[tile].solid && content[tile].is_passable();
        list.require(
            tiles
                .rim
                .iter()
                .chain([&tiles.wall])
                .all(|&wall| content[wall].solid),
            "its wall must be solid",
        );
        list.require(
            walkable(tiles.floor) && walkable(tiles.corridor),
            "its floors must not be solid or hazards",
        );
        list.require(content[tiles.door].is_passable(), "its door must open");
        for (tile, way) in [
            (tiles.stairs_down, Stairs::Down),
            (tiles.stairs_up, Stairs::Up),
        ]
        .into_iter()
        .chain(tiles.last_stairs.map(|tile| (tile, Stairs::Down)))
        {
            list.require(
                walkable(tile) && content[tile].stairs == Some(way),
                format!("{tile:?} must be open ground with `stairs: {way:?}`"),
            );
        }
    }
}

fn monsters(content: &Content, list: &mut Checklist) {
    list.file("data/monsters.ron");
    for depth in 1..=content.last_depth() {
        let inhabited = content
            .monsters
            .values()
            .any(|monster| monster.weight_at(depth) > 0);
        list.require(inhabited, format!("no monster lives on depth {depth}"));
    }
    for (id, monster) in content.monsters.iter() {
        list.entry(id.as_str());
        let powers = |kind| {
            monster
                .powers
                .iter()
                .filter(|&&power| content[power].kind == kind)
                .count()
        };
        let has_frequency = monster.frequency > 0
            || monster
                .modifiers
                .iter()
                .any(|(stat, _)| stat == Stat::Frequency);
        list.require(
            monster.powers.is_empty() || has_frequency || monster.is(Trait::Archer),
            "it has powers, but no `frequency` with which to use them",
        );
        for (needy, has_enough, need) in [
            (Trait::Archer, powers(PowerKind::Missile) > 0, "a missile"),
            (
                Trait::BreathesPowerfully,
                powers(PowerKind::Breath) > 0,
                "a breath",
            ),
            (
                Trait::MultiHued,
                powers(PowerKind::Breath) > 1,
                "two breaths",
            ),
        ] {
            list.require(
                !monster.is(needy) || has_enough,
                format!("{needy:?} needs {need} among its powers"),
            );
        }
        let is_plural = monster.is(Trait::Breeds) || monster.group.max() > 1;
        list.require(
            !(monster.is(Trait::Unique) && is_plural),
            "a unique cannot breed or come in a group",
        );
        for (_, escort) in &monster.escorts {
            list.require(
                !content[*escort].is(Trait::Unique),
                format!("the unique {escort:?} cannot be an escort"),
            );
        }
        if let Some(hint) = content.hint_of(monster) {
            let cause = format!(
                "its colour stands for {}, which it does not deal",
                hint.words()
            );
            list.require(elements_of(content, monster).contains(&hint), cause);
        }
    }
}

/// Every kind of damage that a monster can do.
fn elements_of(content: &Content, monster: &MonsterDef) -> Vec<Element> {
    let powers = monster.powers.iter().map(|&power| &content[power].ability);
    let spells = monster
        .channels
        .iter()
        .flat_map(|it| &it.spells)
        .map(|&spell| &content[spell].ability);
    let mut effects: Vec<_> = powers
        .chain(spells)
        .flat_map(|ability| &ability.effects)
        .collect();
    effects.extend(monster.blow.iter().flat_map(|blow| &blow.effects));
    let made = effects.iter().filter_map(|effect| match effect {
        Effect::Cloud { kind, .. } => Some(*kind),
        _ => None,
    });
    let clouds: Vec<_> = made.chain(monster.cloud.map(|fumes| fumes.kind)).collect();
    effects.extend(clouds.iter().flat_map(|&cloud| &content[cloud].effects));
    let of_blow = monster.blow.as_ref().map(|blow| blow.element);
    effects
        .iter()
        .filter_map(|effect| effect.element())
        .chain(of_blow)
        .collect()
}

fn creatures(content: &Content, list: &mut Checklist) {
    list.file("data/species.ron");
    list.require(
        content.species.ids().next().is_some(),
        "there must be at least one species",
    );
    list.file("data/backgrounds.ron");
    list.require(
        content.backgrounds.ids().next().is_some(),
        "there must be a background",
    );
    list.file("data/statuses.ron");
    // Scenarios name these.
    for hindrance in &[
        Hindrance::Confused,
        Hindrance::Stunned,
        Hindrance::Frightened,
    ] {
        let exists = content
            .statuses
            .values()
            .any(|status| status.hinders == Some(*hindrance));
        list.require(exists, format!("no status has `hinders: {hindrance:?}`"));
    }
    for (id, status) in content.statuses.iter() {
        list.entry(id.as_str());
        let spreads = status
            .each_turn
            .iter()
            .any(|effect| matches!(effect, Effect::Inflict { .. }));
        list.require(!spreads, "a status cannot inflict another each turn");
        let is_last = status
            .then
            .is_none_or(|(next, _)| content[next].then.is_none());
        list.require(
            is_last,
            "what follows it cannot be followed by anything in turn",
        );
    }
}

fn spells(content: &Content, list: &mut Checklist) {
    list.file("data/spells.ron");
    for (id, spell) in content.spells.iter() {
        list.entry(id.as_str());
        list.require(!spell.schools.is_empty(), "it needs at least one school");
        for school in &spell.schools {
            list.require(
                school.is_school(),
                format!("{} is not a school", school.title()),
            );
        }
        list.require(
            !spell.ability.effects.is_empty(),
            "it needs at least one effect",
        );
        let heals = spell
            .ability
            .effects
            .iter()
            .any(|effect| matches!(effect, Effect::Heal(_)));
        let on_caster = matches!(spell.ability.shape, Shape::Caster | Shape::Ball { .. });
        list.require(!(heals && on_caster), "nobody heals themselves by a spell");
    }
}

fn items(content: &Content, list: &mut Checklist) {
    list.file("data/items.ron");
    for (id, item) in content.items.iter() {
        list.entry(id.as_str());
        let is_gear = item.weapon.is_some() || item.launcher.is_some() || item.light.is_some();
        list.require(
            item.slot.is_some() || !is_gear,
            "a weapon, launcher or light needs a slot",
        );
        list.require(item.stack.min() > 0, "its stack must be at least 1");
    }
}

fn ghosts(content: &Content, list: &mut Checklist) {
    list.file("data/ghosts.ron");
    let lore = &content.ghosts;
    list.require(!lore.forms.is_empty(), "there must be at least one form");
    list.require(
        lore.forms.is_sorted_by_key(|form| form.from_depth),
        "forms must go ever deeper",
    );
    for school in Skill::ALL.iter().filter(|skill| skill.is_school()) {
        let named = lore.realms.contains_key(school);
        list.require(named, format!("there is no realm for {:?}", school.id()));
    }
    for manner in Manner::ALL {
        list.require(
            lore.manners.contains_key(manner),
            format!("there is no manner {manner:?}"),
        );
    }
    list.file("data/heroes.ron");
    for (id, hero) in content.heroes.iter() {
        list.entry(id.as_str());
        let is_file_name = id
            .as_str()
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '_');
        list.require(
            is_file_name,
            "a hero's id may hold only letters, digits and _",
        );
        list.require(
            hero.name == plain_name(&hero.name),
            "the name is too long or not plain text",
        );
        if let Err(cause) = hero.check() {
            list.require(false, cause);
        }
    }
}

fn messages(content: &Content, list: &mut Checklist) {
    list.file("data/messages.ron");
    for line in Line::ALL {
        list.require(
            content.messages.has(*line),
            format!("the message {line:?} is missing"),
        );
    }
}
