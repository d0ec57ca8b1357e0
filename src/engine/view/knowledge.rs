//! What the character knows: of themselves, of the floor, and of the creatures on it.

use bevy::{
    ecs::{
        query::QueryData,
        resource::IsResource,
        system::{ReadOnlySystemParam, SystemParam, SystemState},
    },
    prelude::*,
};
use rand::seq::IndexedRandom;

use super::{Contact, Foe, KnownCreatures, KnownFloor, ViewHooks, names};
use crate::{
    content::{Content, Language, Look, Scenery, Shape},
    engine::{
        Character, Clock, Dreaming, Equipment, Experience, Footprint, Health, Holding, Journal,
        Library, Pack, Player, Position, Purse, Run, Stamina, StatModifiers, Stats, Statuses,
        Stream, Uid, Unidentified,
    },
    grid::Cell,
};

/// The character's own state.
#[derive(QueryData)]
pub struct Me {
    pub entity: Entity,
    pub uid: &'static Uid,
    position: &'static Position,
    pub character: &'static Character,
    pub stats: &'static Stats,
    pub health: &'static Health,
    pub stamina: &'static Stamina,
    pub holding: Option<&'static Holding>,
    pub statuses: &'static Statuses,
    pub experience: &'static Experience,
    pub library: &'static Library,
    pub journal: &'static Journal,
    pub purse: &'static Purse,
    pub dreaming: Option<&'static Dreaming>,
    pub pack: &'static Pack,
    pub equipment: &'static Equipment,
    pub components: EntityRef<'static>,
}

impl<'w> MeItem<'w, '_> {
    /// A feature's component, if the character has it.
    pub fn get<C: Component>(&self) -> Option<&'w C> {
        self.components.get()
    }

    /// A component that its feature requires of every [`Player`].
    pub fn own<C: Component>(&self) -> &'w C {
        self.get()
            .expect("its feature has made it a required component")
    }
}

/// What the features' views work from. A system that takes this is skipped while there is no run.
///
/// It can read any component of a creature, so a query that writes beside it needs `Without<Uid>`.
#[derive(SystemParam)]
pub struct Knowledge<'w, 's> {
    pub me: Single<'w, 's, Me, (With<Player>, Without<IsResource>)>,
    pub floor: KnownFloor<'w, 's>,
    pub creatures: KnownCreatures<'w, 's>,
    pub content: Res<'w, Content>,
    pub run: If<Res<'w, Run>>,
    pub clock: If<Res<'w, Clock>>,
    pub unidentified: If<Res<'w, Unidentified>>,
    pub(super) hooks: Res<'w, ViewHooks>,
    modifiers: Res<'w, StatModifiers>,
}

/// Asks a question of what the character knows, from outside a system. `None` with no run.
pub fn consult<T>(world: &mut World, question: impl FnOnce(&Knowledge) -> T) -> Option<T> {
    consult_with::<Knowledge<'static, 'static>, T>(world, |knowledge| question(&knowledge))
}

/// As [`consult`], with any system parameter that only reads.
pub fn consult_with<P: ReadOnlySystemParam + 'static, T>(
    world: &mut World,
    question: impl FnOnce(P::Item<'_, '_>) -> T,
) -> Option<T> {
    // Boxed, since it is moved out of the world and back for each question.
    #[derive(Resource)]
    struct Cached<P: SystemParam + 'static>(Box<SystemState<P>>);

    if !world.contains_resource::<Cached<P>>() {
        let state = Cached::<P>(Box::new(SystemState::new(world)));
        world.insert_resource(state);
    }
    world.resource_scope(|world, mut cached: Mut<Cached<P>>| cached.0.get(world).ok().map(question))
}

impl Knowledge<'_, '_> {
    /// The character's stats, were they to have this equipment and no status.
    pub fn stats_in(&self, equipment: &Equipment) -> Stats {
        self.modifiers
            .stats_of(&self.content, self.me.components, Some(equipment), None)
    }

    pub fn here(&self) -> Cell {
        self.me.position.0
    }

    pub fn language(&self) -> &Language {
        self.content.language()
    }

    /// A dream has the floor's colours in a light of its own.
    pub fn scenery(&self) -> Scenery<'_> {
        let scenery = self.run.floor.scenery(&self.content, &self.run.road);
        Scenery {
            daylight: self.me.dreaming.map_or(scenery.daylight, |_| {
                self.content.rules.relics.dream.daylight
            }),
            ..scenery
        }
    }

    /// Where an ability would go, as far as the character can tell.
    pub fn footprint(&self, shape: Shape, aim: Cell) -> Footprint {
        self.footprint_among(&self.creatures.everyone(), shape, aim)
    }

    /// The same, for one who has [`KnownCreatures::everyone`] to hand.
    pub fn footprint_among(&self, contacts: &[Contact], shape: Shape, aim: Cell) -> Footprint {
        Footprint::trace(
            shape,
            self.here(),
            aim,
            |cell| {
                !self.floor.map.area().contains(cell)
                    || self
                        .floor
                        .terrain(cell)
                        .is_some_and(|terrain| terrain.solid)
            },
            |cell| contacts.iter().any(|contact| contact.cell == cell),
        )
    }

    /// Whether it is known that no wall hides a creature.
    pub fn is_in_view(&self, contact: &Contact) -> bool {
        contact.sense.is_by_eye() || self.floor.line_to(contact.cell) == Some(true)
    }

    /// What the character takes a foe's stats to be.
    pub fn believed(&self, foe: Foe) -> Stats {
        foe.known.believed(foe.true_stats, self.run.floor.depth())
    }

    /// The character, or the form that they have taken.
    pub fn own_look(&self) -> Look {
        let form = self
            .me
            .statuses
            .ids()
            .find_map(|status| self.content[status].form.as_ref()?.look);
        form.unwrap_or_else(|| names::portrait(&self.content, self.me.character))
    }

    /// A multi-hued monster has another of its colours every turn.
    pub fn look_of(&self, foe: Foe) -> Look {
        let mut dice =
            Stream::Cosmetic.generator(self.run.seed, &[self.clock.turn, foe.uid.0.into()]);
        let hue = names::hues(&self.content, foe.known.kind)
            .choose(&mut dice)
            .copied();
        hue.unwrap_or_else(|| names::look_of(foe.known.kind, foe.identity))
    }
}
