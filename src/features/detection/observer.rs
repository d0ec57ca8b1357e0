//! Each of the player's senses, tried on one monster.

use bevy::prelude::*;

use super::skills::SkillSense;
use crate::{
    content::{
        Content, DetectionRules, Hindrance, Mind, MonsterDef, Sense, Skill, Stat, TerrainDef, Trait,
    },
    engine::*,
    grid::Cell,
};

/// The player's senses, and the surroundings that they work in.
pub struct Observer<'a> {
    pub rules: &'a DetectionRules,
    pub stats: &'a Stats,
    pub skill_senses: Vec<SkillSense>,
    pub sight: &'a Sight,
    pub lighting: &'a Lighting,
    pub map: &'a Map,
    pub content: &'a Content,
    pub tracks: Option<&'a Tracks>,
    pub seed: u64,
    pub turn: u64,
    /// From [`longest_range`]: beyond it, only hearing is worth trying.
    pub range: i32,
}

pub fn longest_range(rules: &DetectionRules, stats: &Stats, skill_senses: &[SkillSense]) -> i32 {
    let magic = stats.detections.iter().map(|it| it.range);
    let skills = skill_senses.iter().map(|it| it.range);
    let least = rules.sight.max(stats[Stat::Telepathy]);
    magic.chain(skills).fold(least, i32::max)
}

pub struct Subject<'a> {
    pub uid: Uid,
    pub cell: Cell,
    pub kind: &'a MonsterDef,
    pub stats: &'a Stats,
    pub asleep: bool,
    pub health: Health,
    pub perceived: Perceived,
}

/// Full within one range, and partial within a longer.
fn graded(sense: Sense, distance: i32, full: i32, partial: i32) -> Option<Perception> {
    if distance <= full {
        Some(Perception::Full(sense))
    } else {
        (distance <= partial).then_some(Perception::Partial(sense))
    }
}

impl Observer<'_> {
    /// The first sense that tells what it is, or failing that the first that tells where.
    pub fn perceives(&self, monster: &Subject) -> Perception {
        let distance = self.sight.origin.distance_to(monster.cell);
        if distance > self.range {
            return self.by_ear(monster, distance).unwrap_or_default();
        }
        let senses = [
            Self::by_light,
            Self::by_warmth,
            Self::by_mind,
            Self::by_magic,
            Self::by_skill,
            Self::by_tracks,
        ];
        let mut partly = None;
        for found in senses
            .into_iter()
            .filter_map(|sense| sense(self, monster, distance))
        {
            if found.is_full() {
                return found;
            }
            partly.get_or_insert(found);
        }
        partly
            .or_else(|| self.by_ear(monster, distance))
            .unwrap_or_default()
    }

    fn has_eyes_on(&self, cell: Cell) -> bool {
        self.sight.in_view.has(cell) && !self.stats.is(Hindrance::Blind)
    }

    fn by_light(&self, monster: &Subject, distance: i32) -> Option<Perception> {
        let cell = monster.cell;
        (self.has_eyes_on(cell) && self.sight.clear.has(cell)).then_some(())?;
        let is_disguised = monster.perceived.is_lurking(monster.kind, monster.health);
        let is_invisible = !self.stats.can_see(monster.stats);
        if is_invisible || is_disguised {
            // Perception finds either beside you, and a mimic from a cell farther for each step of skill.
            let keenness = self.stats.skills.get(Skill::Perception) / self.rules.keen_skill;
            let range = if is_invisible {
                keenness.min(1)
            } else {
                keenness
            };
            return graded(Sense::Perception, distance, range, 0);
        }
        let is_lit = |cell| self.lighting.lit.has(cell) && self.sight.seen.has(cell);
        let is_lit_ground = |near| is_lit(near) && !self.map.is_opaque(near);
        if is_lit(cell) || monster.stats.light.is_some() {
            Some(Perception::Full(Sense::Light))
        } else {
            (distance <= 1 || cell.neighbours().any(is_lit_ground))
                .then_some(Perception::Partial(Sense::Light))
        }
    }

    fn by_warmth(&self, monster: &Subject, distance: i32) -> Option<Perception> {
        let range = self.stats[Stat::Infravision];
        (monster.kind.is(Trait::WarmBlooded) && self.has_eyes_on(monster.cell)).then_some(())?;
        graded(Sense::Infravision, distance, (range + 1) / 2, range)
    }

    fn by_mind(&self, monster: &Subject, distance: i32) -> Option<Perception> {
        let range = self.stats[Stat::Telepathy];
        let is_felt = distance <= range
            && match monster.kind.mind {
                Mind::Normal => true,
                Mind::Strange => self.rolls(
                    Stream::Telepathy,
                    monster,
                    Chance::percent(self.rules.strange_minds),
                ),
                Mind::Mindless => false,
            };
        let full = if self.stats.is(Hindrance::Confused) {
            0
        } else {
            range
        };
        graded(Sense::Telepathy, distance, full, range).filter(|_| is_felt)
    }

    fn by_magic(&self, monster: &Subject, distance: i32) -> Option<Perception> {
        let detections = self.stats.detections.iter();
        detections
            .filter(|detection| {
                detection
                    .finds
                    .is_none_or(|wanted| monster.stats.has(wanted))
            })
            .filter_map(|it| {
                graded(
                    it.by,
                    distance,
                    if it.partly { 0 } else { it.range },
                    it.range,
                )
            })
            .min_by_key(|found| !found.is_full())
    }

    fn by_skill(&self, monster: &Subject, distance: i32) -> Option<Perception> {
        let senses = self
            .skill_senses
            .iter()
            .filter(|_| !self.stats.is(Hindrance::Confused));
        senses
            .filter(|sense| sense.finds.includes(monster.stats))
            .filter_map(|it| graded(it.sense, distance, it.full_range, it.range))
            .min_by_key(|found| !found.is_full())
    }

    /// The ground shows where something has just stepped, and tall growth can be seen to stir from afar.
    fn by_tracks(&self, monster: &Subject, _: i32) -> Option<Perception> {
        let cell = monster.cell;
        let shows =
            self.sight.seen.has(cell) || (self.map.hides(cell) && self.lighting.lit.has(cell));
        (self.has_eyes_on(cell) && shows && self.tracks?.0.contains(&(cell, self.turn)))
            .then_some(Perception::Partial(Sense::Tracks))
    }

    fn by_ear(&self, monster: &Subject, distance: i32) -> Option<Perception> {
        let has_attacked = monster.perceived.last_attacked == Some(self.turn);
        (has_attacked
            || self.rolls(
                Stream::Hearing,
                monster,
                self.chance_to_hear(monster, distance),
            ))
        .then_some(Perception::Partial(Sense::Hearing))
    }

    fn chance_to_hear(&self, monster: &Subject, distance: i32) -> Chance {
        let (rules, skills) = (self.rules, &self.stats.skills);
        if monster.stats[Stat::Loudness] <= 0 {
            return Chance::NEVER;
        }
        let perception = skills.get(Skill::Perception);
        let ground = self
            .map
            .terrain(monster.cell, self.content)
            .filter(|_| !monster.asleep && monster.stats.treads());
        let mut percent = monster.stats[Stat::Loudness] * ground.map_or(100, TerrainDef::noise)
            / 100
            + self.stats[Stat::Hearing]
            + rules.hearing_per_perception * perception;
        if !self.lighting.lit.has(self.sight.origin) {
            percent += rules.dark_hearing_per_stealth * skills.get(Skill::Stealth);
        }
        for is_muffled in [monster.asleep, !self.sight.in_view.has(monster.cell)] {
            if is_muffled {
                percent = percent * rules.muffled / 100;
            }
        }
        let lost = if perception >= rules.high_skill {
            rules.keen_hearing_lost_per_cell
        } else {
            rules.hearing_lost_per_cell
        };
        Chance::percent(percent - lost * (distance - 1))
    }

    /// The roll is fixed for the turn, so that free actions and reloading cannot repeat it.
    fn rolls(&self, stream: Stream, monster: &Subject, chance: Chance) -> bool {
        chance.is_possible()
            && chance.roll(&mut stream.generator(self.seed, &[self.turn, monster.uid.0.into()]))
    }
}
