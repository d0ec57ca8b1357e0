//! Whether a [`Condition`] holds. Quests, dialogue, shops, doorways and the ending all ask here.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use crate::{
    content::{CloudDef, Condition, Content, Id, ItemDef, TerrainDef},
    engine::*,
    features::{
        awareness::components::Awareness,
        bosses::components::Phase,
        embrace::components::{Blocked, BurntOut, Schooling},
        factions::components::Membership,
    },
    grid::Cell,
};

#[derive(QueryData)]
pub struct Biography {
    pub entity: Entity,
    pub position: &'static Position,
    pub character: &'static Character,
    pub stats: &'static Stats,
    pub health: &'static Health,
    pub statuses: &'static Statuses,
    pub pack: &'static Pack,
    pub equipment: &'static Equipment,
    pub purse: &'static Purse,
    pub journal: &'static Journal,
    pub schooling: &'static Schooling,
    pub library: &'static Library,
    pub membership: Option<&'static Membership>,
    pub company: &'static Company,
    pub channels: Has<Channeler>,
    pub blocked: Has<Blocked>,
    pub burnt_out: Has<BurntOut>,
    pub is_holding: Has<Holding>,
}

/// How far the player has come.
#[derive(SystemParam)]
pub struct Progress<'w, 's> {
    pub content: Res<'w, Content>,
    pub run: If<Res<'w, Run>>,
    pub clock: If<Res<'w, Clock>>,
    pub me: Single<'w, 's, Biography>,
    allies: Query<'w, 's, &'static Ally, Without<Dead>>,
    map: If<Res<'w, Map>>,
    lighting: Res<'w, Lighting>,
    clouds: Query<'w, 's, (&'static Position, &'static Cloud)>,
    foes: Query<'w, 's, (), (With<Monster>, Without<Ally>, Without<Dead>)>,
}

impl<'w, 's> Progress<'w, 's> {
    pub fn facts(&self) -> Facts<'_, 'w, 's> {
        Facts {
            content: &self.content,
            run: &self.run,
            clock: &self.clock,
            me: &self.me,
            has_companion: self.allies.iter().any(|it| it.travels()),
            is_cleared: self.foes.is_empty(),
            place: self.place(self.me.position.0),
        }
    }

    pub fn place(&self, cell: Cell) -> Place {
        Place {
            terrain: self.map.tile(cell),
            is_lit: self.lighting.lit.has(cell),
            cloud: self
                .clouds
                .iter()
                .find(|(at, _)| at.0 == cell)
                .map(|(_, it)| it.kind),
        }
    }

    pub fn meets(&self, conditions: &[Condition]) -> bool {
        self.facts().meets(conditions)
    }
}

/// Everything that a condition can ask about.
pub struct Facts<'a, 'w, 's> {
    pub content: &'a Content,
    pub run: &'a Run,
    pub clock: &'a Clock,
    pub me: &'a BiographyItem<'w, 's>,
    pub has_companion: bool,
    pub is_cleared: bool,
    pub place: Place,
}

/// What is on a cell.
#[derive(Clone, Copy)]
pub struct Place {
    pub terrain: Option<Id<TerrainDef>>,
    pub cloud: Option<Id<CloudDef>>,
    pub is_lit: bool,
}

/// What a condition can ask of any creature.
#[derive(QueryData)]
pub struct Body {
    pub position: &'static Position,
    pub stats: &'static Stats,
    health: &'static Health,
    statuses: &'static Statuses,
    pub monster: Option<&'static Monster>,
    awareness: Option<&'static Awareness>,
    phase: Option<&'static Phase>,
    is_holding: Has<Holding>,
}

/// A trigger's bearer or target. Terrain has no body.
pub struct Subject<'w, 's> {
    pub body: Option<BodyItem<'w, 's>>,
    pub place: Place,
}

impl Facts<'_, '_, '_> {
    pub fn meets(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| self.holds(condition))
    }

    pub fn holds(&self, condition: &Condition) -> bool {
        self.holds_of(condition, &self.player(), None)
    }

    pub fn player(&self) -> Subject<'_, '_> {
        let BiographyItem {
            position,
            stats,
            health,
            statuses,
            is_holding,
            ..
        } = *self.me;
        let body = BodyItem {
            position,
            stats,
            health,
            statuses,
            monster: None,
            awareness: None,
            phase: None,
            is_holding,
        };
        Subject {
            body: Some(body),
            place: self.place,
        }
    }

    pub fn holds_of(
        &self,
        condition: &Condition,
        subject: &Subject,
        target: Option<&Subject>,
    ) -> bool {
        let (me, run, body) = (self.me, self.run, subject.body.as_ref());
        let (character, journal) = (me.character, me.journal);
        match *condition {
            Condition::Depth(depth) => run.deepest >= depth.into(),
            Condition::Level(level) => me.stats.level >= level.into(),
            Condition::Kills(kills) => run.kills >= kills.into(),
            Condition::Slain(kind) => journal.slain.contains(&kind),
            Condition::Carries(kind) => me.possessions().any(|it| it == kind),
            Condition::Done(quest) => journal.quests.get(&quest) == Some(&QuestStage::Done),
            Condition::Said(topic) => journal.said.contains(&topic),
            Condition::Asked(speaker, times) => {
                let topics = journal.said.iter().map(|&topic| &self.content[topic]);
                topics
                    .filter(|topic| topic.once && topic.speaker == speaker)
                    .count()
                    >= times.into()
            }
            Condition::Passed(world) => journal.passed.contains(&world),
            Condition::Member(faction) => me.membership.is_some_and(|it| it.faction == faction),
            Condition::Rank(rank) => me.membership.is_some_and(|it| it.rank >= rank.into()),
            Condition::Standing(standing) => me.schooling.standing == standing,
            Condition::Sex(sex) => character.sex == sex,
            Condition::Species(species) => character.species == species,
            Condition::Follows(god) => character.faith.is_some_and(|it| it.god == god),
            Condition::Channels => me.channels,
            Condition::Blocked => me.blocked,
            Condition::BurntOut => me.burnt_out,
            Condition::InGuild => character.in_guild,
            Condition::Outlawed => !journal.outlawed_by.is_empty(),
            Condition::Sworn => !character.oaths.is_empty(),
            Condition::HasCompanion => self.has_companion,
            Condition::HasWarder => me.company.has_warder,
            Condition::Knack(knack) => character.knacks.contains(&knack),
            Condition::Piety(piety) => character.faith.is_some_and(|it| it.piety >= piety.into()),
            Condition::SaidinCleansed => run.saidin_cleansed,
            Condition::Weakenings(times) => self.clock.weakenings(self.content) >= times.into(),
            Condition::Revived => run.revivals > 0,
            Condition::Noted(name) => journal.notes.contains(name.0),
            Condition::Through(region) => self
                .content
                .regions_down_to(run.road.at(run.deepest))
                .contains(&region),
            Condition::Armed => {
                body.is_some_and(|it| it.stats.weapon.is_some() || it.stats.shot.is_some())
            }
            Condition::Cleared => self.is_cleared,
            Condition::Won => run.outcome == Some(Outcome::Won),
            Condition::HealthBelow(percent) => {
                body.is_some_and(|it| it.health.is_below(percent.into()))
            }
            Condition::Has(status) => body.is_some_and(|it| it.statuses.has(status)),
            Condition::Is(wanted) => body.is_some_and(|it| it.stats.has(wanted)),
            Condition::Kind(kind) => {
                body.is_some_and(|it| it.monster.is_some_and(|it| it.0 == kind))
            }
            Condition::IsPlayer => body.is_some_and(|it| it.monster.is_none()),
            Condition::Holding => body.is_some_and(|it| it.is_holding),
            Condition::Asleep => {
                body.is_some_and(|it| it.awareness.is_some_and(|it| it.is_asleep()))
            }
            Condition::Unaware => {
                body.is_some_and(|it| it.awareness.is_some_and(|it| it.is_unroused()))
            }
            Condition::Wields(class) => body.is_some_and(|it| it.stats.wields(class)),
            Condition::InDarkness => !subject.place.is_lit,
            Condition::InPhase(number) => {
                body.is_some_and(|it| it.phase.is_some_and(|it| it.number >= number))
            }
            Condition::On(tile) => subject.place.terrain == Some(tile),
            Condition::In(cloud) => subject.place.cloud == Some(cloud),
            Condition::Target(ref inner) => target.is_some_and(|it| self.holds_of(inner, it, None)),
            Condition::Any(ref all) => all.iter().any(|it| self.holds_of(it, subject, target)),
            Condition::Not(ref inner) => !self.holds_of(inner, subject, target),
        }
    }
}

impl BiographyItem<'_, '_> {
    /// Every kind that is carried, worn or wielded.
    pub fn possessions(&self) -> impl Iterator<Item = Id<ItemDef>> {
        let carried = self.pack.iter().map(|(_, item)| item);
        carried
            .chain(self.equipment.slots.values().copied())
            .map(|item| item.kind)
    }
}
