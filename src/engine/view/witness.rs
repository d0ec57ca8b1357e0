//! Which of a turn's events the character is in a position to notice.

use bevy::{
    ecs::{resource::IsResource, system::SystemParam},
    prelude::*,
};

use super::{Visible, names};
use crate::{
    content::{Content, Language, MonsterDef, Name, Rgb, Sense, Stat, text},
    engine::{
        Ally, Channeler, Clock, Health, Identity, Item, KnownMap, Monster, Perceived, Player,
        Position, Run, Sight, Stats, Unidentified,
    },
    grid::Cell,
};

/// What the character can tell of the creatures in this turn's events, the slain among them.
#[derive(SystemParam)]
pub struct Witness<'w, 's> {
    pub content: Res<'w, Content>,
    pub player: Single<'w, 's, Entity, With<Player>>,
    pub clock: Res<'w, Clock>,
    pub run: Res<'w, Run>,
    pub known: Res<'w, KnownMap>,
    pub unidentified: Res<'w, Unidentified>,
    pub sight: Res<'w, Sight>,
    components: Query<'w, 's, EntityRef<'static>, (With<Monster>, Without<IsResource>)>,
    me: Query<'w, 's, EntityRef<'static>, (With<Player>, Without<IsResource>)>,
    creatures: Query<'w, 's, (&'static Stats, Option<&'static Channeler>)>,
    places: Query<'w, 's, &'static Position>,
    allies: Query<'w, 's, (), With<Ally>>,
    monsters: Query<
        'w,
        's,
        (
            &'static Monster,
            Option<&'static Identity>,
            &'static Perceived,
        ),
    >,
}

impl Witness<'_, '_> {
    /// Something that shows on a monster that the character recognises.
    pub fn get<C: Visible>(&self, monster: Entity) -> Option<&C> {
        self.recognises(monster)?;
        self.components.get(monster).ok()?.get()
    }

    /// A component of the character's own.
    pub fn own<C: Component>(&self) -> Option<&C> {
        self.me.single().ok()?.get()
    }

    pub fn language(&self) -> &Language {
        self.content.language()
    }

    /// The truth, for the probe that tells it.
    pub fn health(&self, monster: Entity) -> Option<Health> {
        self.components.get(monster).ok()?.get().copied()
    }

    /// "a dagger", as far as it is known.
    pub fn item_name(&self, item: Item) -> Name {
        names::item(&self.content, &self.unidentified, item)
    }

    pub fn cell(&self, creature: Entity) -> Cell {
        self.places.get(creature).map(|at| at.0).unwrap_or_default()
    }

    /// A monster that is perceived in full, or was as this action began.
    pub fn recognises(&self, creature: Entity) -> Option<(&MonsterDef, Option<&Identity>)> {
        let (monster, identity, perceived) = self.monsters.get(creature).ok()?;
        (perceived.now.is_full() || perceived.before.is_full())
            .then(|| (&self.content[monster.0], identity))
    }

    /// Whether the character can see what a creature does.
    pub fn watches(&self, creature: Entity) -> bool {
        creature == *self.player || self.recognises(creature).is_some()
    }

    /// Whether the character knows at least where a creature is.
    pub fn senses(&self, creature: Entity) -> bool {
        creature == *self.player || self.sense_of(creature).is_some()
    }

    pub fn sense_of(&self, monster: Entity) -> Option<Sense> {
        self.monsters.get(monster).ok()?.2.now.sense()
    }

    /// Whether the character's telepathy reaches a cell.
    pub fn feels_minds_at(&self, cell: Cell) -> bool {
        let range = self
            .stats(*self.player)
            .map_or(0, |stats| stats[Stat::Telepathy]);
        self.cell(*self.player).distance_to(cell) <= range
    }

    /// The nearest of some cells that is before the character's eyes.
    pub fn nearest_seen(&self, cells: &[Cell]) -> Option<Cell> {
        self.sight
            .origin
            .nearest(cells.iter().copied().filter(|&it| self.sight.seen.has(it)))
    }

    pub fn is_friend(&self, creature: Entity) -> bool {
        self.allies.contains(creature)
    }

    pub fn channeler(&self, creature: Entity) -> Option<Channeler> {
        self.creatures
            .get(creature)
            .ok()
            .and_then(|(.., channeler)| channeler.copied())
    }

    /// The colour of a creature's half of the Source.
    pub fn glow(&self, creature: Entity) -> Rgb {
        self.channeler(creature)
            .map_or(Rgb::WHITE, |it| self.content.half(it.0).glow.colour)
    }

    pub fn stats(&self, creature: Entity) -> Option<&Stats> {
        self.creatures.get(creature).ok().map(|(stats, _)| stats)
    }

    pub fn name(&self, creature: Entity) -> Name {
        match self.recognises(creature) {
            _ if creature == *self.player => text!(self, "names.you").into(),
            Some((kind, identity)) => names::definite(&self.content, kind, identity),
            None => text!(self, "names.something").into(),
        }
    }
}
