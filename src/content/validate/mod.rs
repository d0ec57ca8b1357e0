//! Checks that span fields or files. Ranges and ids are checked while parsing.

mod bans;
mod books;
mod cycles;
mod monsters;
mod story;
mod town;
mod vaults;

use itertools::Itertools;

use super::{
    Content, Effect, Glyph, Hindrance, Id, Line, MAX_SKILL, Manner, Skill, Stairs, TerrainDef,
    limits::{MAX_EFFECTS, MAX_FAULTS},
    plain_name,
};

/// Something wrong with the data file at `path`, or with one entry of it.
pub struct Problem {
    pub path: &'static str,
    pub entry: Option<&'static str>,
    pub about: About,
    pub cause: String,
}

/// The part of an entry that a problem is in.
#[derive(Clone, Copy, Default)]
pub struct About {
    /// The field to point at, and then any others that the problem rests on.
    pub fields: &'static [&'static str],
    /// The place in the first of those, if it is a list.
    pub item: Option<usize>,
}

#[derive(Default)]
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
        self.require_of(&[], holds, cause);
    }

    fn require_of(
        &mut self,
        fields: &'static [&'static str],
        holds: bool,
        cause: impl Into<String>,
    ) {
        if !holds {
            self.refuse(About { fields, item: None }, cause);
        }
    }

    fn refuse(&mut self, about: About, cause: impl Into<String>) {
        let Self { path, entry, .. } = *self;
        if self.problems.len() < 2 * MAX_FAULTS {
            self.problems.push(Problem {
                path,
                entry,
                about,
                cause: cause.into(),
            });
        }
    }

    /// Whether `rows`, the field `map`, make a rectangle no larger than this.
    fn require_rectangle(&mut self, rows: &[String], most_wide: i32, most_high: i32) -> bool {
        let widths = rows.iter().map(|row| row.chars().count());
        let usual = widths
            .clone()
            .counts()
            .into_iter()
            .max_by_key(|&(width, count)| (count, width));
        let (usual, _) = usual.unwrap_or_default();
        let is_even = widths.clone().all(|width| width == usual);
        let fits = (1..=most_wide as usize).contains(&usual) && rows.len() <= most_high as usize;
        for (row, width) in widths.enumerate().filter(|&(_, width)| width != usual) {
            let cause = format!(
                "the map is ragged: row {} is {width} wide, and others are {usual}",
                row + 1
            );
            self.refuse(
                About {
                    fields: &["map"],
                    item: Some(row),
                },
                cause,
            );
        }
        self.require_of(
            &["map", "found"],
            fits,
            format!(
                "the map is {usual} by {}: use 1 by 1 to {most_wide} by {most_high}",
                rows.len()
            ),
        );
        is_even && fits
    }
}

/// Whether the game cannot be played with nothing in this file.
pub fn needs_entries(path: &str) -> bool {
    let needed = [
        "terrain",
        "regions",
        "monsters",
        "spells",
        "items",
        "statuses",
        "species",
        "backgrounds",
        "factions",
    ];
    needed.iter().any(|name| path == format!("data/{name}.ron"))
}

pub fn problems(content: &Content) -> Vec<Problem> {
    let mut list = Checklist::default();
    for check in [
        rules,
        terrain,
        regions,
        town::check,
        vaults::check,
        story::check,
        cycles::check,
        monsters::check,
        bans::check,
        books::check,
        backgrounds,
        statuses,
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
    list.require_of(
        &["source"],
        source.exhausted_at < source.burnout_from && source.burnout_from < source.certain_from,
        "exhausted_at, burnout_from and certain_from must rise in that order",
    );
    let relics = content
        .items
        .values()
        .filter(|item| item.relic.is_some())
        .count();
    list.require_of(
        &["relics"],
        relics == 0 || !content.rules.relics.guises.is_empty(),
        "there are ter'angreal, but no guises for them",
    );
    let morgul = content.rules.monsters.morgul.values();
    list.require_of(
        &["monsters"],
        morgul.map(Vec::len).all(|it| it <= MAX_EFFECTS),
        format!("`morgul` has more than the limit of {MAX_EFFECTS} effects"),
    );
    let combat = &content.rules.combat;
    list.require_of(
        &["combat"],
        combat.worst_hit <= combat.best_hit,
        "worst_hit is above best_hit",
    );
}

fn terrain(content: &Content, list: &mut Checklist) {
    list.file("data/terrain.ron");
    let mut symbols = std::collections::BTreeMap::new();
    for (id, terrain) in content.terrain.iter() {
        list.entry(id.as_str());
        list.require_of(
            &["sprites"],
            !terrain.sprites.is_empty(),
            "it needs at least one sprite",
        );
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
        if let Some(other) = terrain.symbol.and_then(|symbol| symbols.insert(symbol, id)) {
            list.require_of(
                &["symbol"],
                false,
                format!("the terrain {other:?} has the same symbol"),
            );
        }
    }
}

fn regions(content: &Content, list: &mut Checklist) {
    list.file("data/regions.ron");
    for (id, region) in content.regions.iter() {
        list.entry(id.as_str());
        list.require_of(
            &["rooms"],
            !region.rooms.is_empty(),
            "it is empty, but a region needs a style of room",
        );
        let twin = content
            .regions
            .iter()
            .take_while(|&(other, _)| other != id)
            .find(|(_, it)| it.last_depth == region.last_depth);
        if let Some((twin, _)) = twin {
            list.require_of(
                &["last_depth"],
                false,
                format!("the region {twin:?} ends at the same depth"),
            );
        }
        for depth in content.depths_of(region) {
            let inhabited = content
                .monsters
                .values()
                .any(|monster| monster.weight_at(depth) > 0);
            let cause = format!(
                "no monster lives on depth {depth}: in monsters.ron, give one a `found` that covers it"
            );
            list.require_of(&["last_depth"], inhabited, cause);
        }
        let depths = content.depths_of(region);
        let holds_dead_floor = region
            .dead_floor
            .as_ref()
            .is_none_or(|it| depths.contains(&it.depth));
        list.require_of(
            &["dead_floor", "last_depth"],
            holds_dead_floor,
            format!(
                "its depth must be one of the region's, {} to {}",
                depths.start(),
                depths.end()
            ),
        );
        let tiles = &region.tiles;
        let walkable = |tile: Id<TerrainDef>| !content[tile].solid && content[tile].is_passable();
        list.require_of(
            &["tiles"],
            tiles
                .rim
                .iter()
                .chain([&tiles.wall])
                .all(|&wall| content[wall].solid),
            "its wall must be solid",
        );
        list.require_of(
            &["tiles"],
            walkable(tiles.floor) && walkable(tiles.corridor),
            "its floors must not be solid or hazards",
        );
        list.require_of(
            &["tiles"],
            content[tiles.door].is_passable(),
            "its door must open",
        );
        list.require_of(
            &["tiles"],
            tiles.waystone.is_none_or(walkable),
            "its waystone must be open ground",
        );
        list.require_of(
            &["tiles"],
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
        list.require_of(
            &["boss", "last_depth"],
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
            list.require_of(
                &["tiles"],
                walkable(tile) && content[tile].stairs == Some(way),
                format!("{tile:?} must be open ground with `stairs: {way:?}`"),
            );
        }
    }
}

fn backgrounds(content: &Content, list: &mut Checklist) {
    list.file("data/backgrounds.ron");
    for (id, background) in content.backgrounds.iter() {
        list.entry(id.as_str());
        let is_learnable = background
            .skills
            .trained()
            .all(|(_, level)| level <= MAX_SKILL);
        list.require_of(
            &["skills"],
            is_learnable,
            format!("a skill is out of range: the most is {MAX_SKILL}"),
        );
    }
}

fn statuses(content: &Content, list: &mut Checklist) {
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
        list.require_of(
            &["each_turn"],
            !spreads,
            "a status cannot inflict another each turn",
        );
        match status.then.map(|(next, _)| (next, content[next].then)) {
            Some((next, Some((last, _)))) if last == id => {
                list.require_of(
                    &["then"],
                    false,
                    format!("a cycle: {id:?} leads to {next:?}, which leads back"),
                );
            }
            sequel => list.require_of(
                &["then"],
                sequel.is_none_or(|(_, last)| last.is_none()),
                "what follows it cannot be followed by anything in turn",
            ),
        }
    }
}

fn spells(content: &Content, list: &mut Checklist) {
    list.file("data/spells.ron");
    for (id, spell) in content.spells.iter() {
        list.entry(id.as_str());
        list.require_of(
            &["schools"],
            !spell.schools.is_empty(),
            "it needs at least one school",
        );
        for school in &spell.schools {
            list.require_of(
                &["schools"],
                school.is_school(),
                format!("{} is not a school", school.title()),
            );
        }
        list.require_of(
            &["ability"],
            !spell.ability.effects.is_empty(),
            "it needs at least one effect",
        );
    }
}

fn items(content: &Content, list: &mut Checklist) {
    list.file("data/items.ron");
    for (id, item) in content.items.iter() {
        list.entry(id.as_str());
        list.require_of(&["name"], !item.name.trim().is_empty(), "it needs a name");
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
        list.require_of(
            &["stack"],
            item.stack.min() > 0,
            "its stack must be at least 1",
        );
    }
}

fn ghosts(content: &Content, list: &mut Checklist) {
    list.file("data/ghosts.ron");
    let lore = &content.ghosts;
    list.require_of(
        &["forms"],
        !lore.forms.is_empty(),
        "there must be at least one form",
    );
    list.require_of(
        &["forms"],
        lore.forms.is_sorted_by_key(|form| form.from_depth),
        "forms must go ever deeper",
    );
    for (field, odds) in [
        (&["leaves_bones"], lore.leaves_bones),
        (&["rises"], lore.rises),
        (&["vanishes"], lore.vanishes),
    ] {
        list.require_of(
            field,
            odds.0 <= odds.1,
            format!("{} chances in {} is more than certain", odds.0, odds.1),
        );
    }
    for school in Skill::ALL.iter().filter(|skill| skill.is_school()) {
        let named = lore.realms.contains_key(school);
        list.require_of(
            &["realms"],
            named,
            format!("there is no realm for {:?}", school.id()),
        );
    }
    for manner in Manner::ALL {
        list.require_of(
            &["manners"],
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
