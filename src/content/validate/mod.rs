//! Checks that span fields or files. Ranges and ids are checked while parsing.

mod bans;
mod books;
mod monsters;
mod story;
mod town;
mod vaults;

use super::{
    Content, Effect, Glyph, Hindrance, Id, Line, Manner, Skill, Stairs, TerrainDef, plain_name,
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
        rules,
        terrain,
        regions,
        town::check,
        vaults::check,
        story::check,
        monsters::check,
        bans::check,
        books::check,
        creatures,
        spells,
        items,
        ghosts,
        messages,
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
    let relics = content
        .items
        .values()
        .filter(|item| item.relic.is_some())
        .count();
    list.require(
        relics == 0 || !content.rules.relics.guises.is_empty(),
        "there are ter'angreal, but no guises for them",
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
        list.require(
            tiles.waystone.is_none_or(walkable),
            "its waystone must be open ground",
        );
        list.require(
            tiles.hazard.is_none_or(|tile| !content[tile].solid),
            "its hazard must not be solid",
        );
        let lair = content.vaults.values().find(|vault| {
            vault.is_certain()
                && vault.found.from == region.last_depth
                && vault.found.to == region.last_depth
                && region.boss.is_some_and(|boss| {
                    vault.holds(&content.campaign.legend, &Glyph::Monster(boss))
                })
        });
        list.require(
            region.boss.is_none() || lair.is_some(),
            "its boss needs a vault that every run has on the region's last floor",
        );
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
        let needs = item.relic.and_then(|relic| relic.needs);
        list.require(
            needs.is_none_or(Skill::is_school),
            "what a ter'angreal needs must be a school",
        );
        list.require(
            item.relic.is_none_or(|relic| relic.well == 0) || item.usable.is_some(),
            "a well must be `usable`",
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
