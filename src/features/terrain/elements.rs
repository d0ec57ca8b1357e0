//! Ground that burns, freezes, melts and conducts, and gas that explodes.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{ecs::system::SystemParam, prelude::*};
use itertools::Itertools;

use super::{
    air::{Air, Clouds},
    changes::Ground,
    foresight::{Surface, answers_elements, effects_of_reaction},
};
use crate::{
    content::{Content, Decay, Effect, Element, HazardKind, Id, TerrainDef, TriggerOccasion},
    engine::{
        AddRule, Ally, Cause, Chance, Cloud, Dead, EffectOnCell, EventKind, GameEvent, Impact,
        PlayRng, Player, Position, Potency, Run, Stage, Stats, When, ground_potency,
    },
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<TouchedGround>()
        .add_rule(Stage::Spread, When::round_ends(), let_ground_work)
        .add_rule(
            Stage::Spread,
            When::effect(|it| it.element().is_some_and(|it| !it.is_physical())),
            touch_ground,
        );
}

/// The cells of this pass whose terrain has a trigger for the element that touched them.
#[derive(Resource, Default)]
pub struct TouchedGround(pub Vec<(Cell, Element)>);

#[derive(SystemParam)]
struct Elements<'w, 's> {
    ground: Ground<'w>,
    air: Air<'w, 's>,
    run: Res<'w, Run>,
    rng: ResMut<'w, PlayRng>,
    impacts: ResMut<'w, Messages<Impact>>,
    events: MessageWriter<'w, GameEvent>,
    touched: ResMut<'w, TouchedGround>,
    player: Single<'w, 's, Entity, With<Player>>,
    creatures: Query<'w, 's, (&'static Stats, Option<&'static Ally>), Without<Dead>>,
}

impl Elements<'_, '_> {
    fn survey<T>(&self, clouds: &Clouds, question: impl FnOnce(&Surface) -> T) -> T {
        question(&Surface {
            content: &self.ground.content,
            floor: self.run.floor,
            tile: &|cell| self.ground.map.tile(cell),
            cloud: &|cell| clouds.0.get(&cell).map(|it| it.kind),
        })
    }

    fn report(&mut self, kind: EventKind) {
        self.events.write(kind.of(*self.player));
    }

    /// Brings effects to whoever is on a cell, unless that is one of the townsfolk.
    fn strike(
        &mut self,
        cell: Cell,
        potency: Potency,
        cause: Cause,
        effects: impl FnOnce(&Stats) -> Vec<Effect>,
    ) {
        if let Some(target) = self.ground.occupancy.at(cell)
            && let Ok((stats, ally)) = self.creatures.get(target)
            && ally.is_none_or(|it| it.is_companion())
        {
            self.impacts
                .write_batch(Impact::each(&effects(stats), target, potency, cause));
        }
    }

    /// Sets off any gas on a cell, and adds what the blast touches in turn.
    fn spark(
        &mut self,
        clouds: &mut Clouds,
        element: Element,
        cell: Cell,
        touches: &mut BTreeSet<(Element, Cell)>,
    ) {
        let content = self.ground.content.clone();
        let Some((kind, bank)) = self.survey(clouds, |it| it.exploding(element, cell)) else {
            return;
        };
        let effects = Vec::from_iter(
            content[kind]
                .explodes
                .iter()
                .flat_map(|it| &it.effects)
                .copied(),
        );
        for &cell in &bank {
            let power = clouds.0.remove(&cell).map_or(0, |it| it.power);
            self.strike(cell, Potency::of_power(power), Cause::Cloud(kind), |_| {
                effects.clone()
            });
            touches.extend(
                effects
                    .iter()
                    .filter_map(|it| Some((it.element()?.on_the_ground(), cell))),
            );
        }
        self.report(EventKind::Exploded(kind, bank.into_iter().collect()));
    }

    fn note_touch(&mut self, element: Element, cell: Cell) {
        let terrain = self.ground.map.terrain(cell, &self.ground.content);
        if terrain.is_some_and(|it| {
            it.triggers_on(TriggerOccasion::Touched(element))
                .next()
                .is_some()
        }) {
            self.touched.0.push((cell, element));
        }
    }

    /// Has a cell's terrain answer an element. Returns that terrain, if it does.
    fn react(
        &mut self,
        clouds: &mut Clouds,
        content: &Content,
        element: Element,
        cell: Cell,
    ) -> Option<Id<TerrainDef>> {
        let tile = self.ground.map.tile(cell)?;
        let reaction = content[tile].reacts.get(&element)?;
        let potency = ground_potency(content, self.run.floor);
        if reaction
            .into
            .is_some_and(|into| !self.ground.change(cell, into))
        {
            return None;
        }
        if let Some(vent) = reaction.gives_off {
            clouds.vent(cell, vent, potency.power, &mut self.rng.0);
        }
        let cause = Cause::Terrain(reaction.into.unwrap_or(tile));
        self.strike(cell, potency, cause, |stats| {
            effects_of_reaction(content, reaction, stats).collect()
        });
        if self.ground.map.hazard(cell) == Some(HazardKind::Fire) && reaction.into.is_some() {
            self.report(EventKind::Burnt(cell));
        }
        Some(tile)
    }

    /// Each of these works for certain, and is told of once for each terrain.
    fn touch_all(&mut self, clouds: &mut Clouds, touches: BTreeSet<(Element, Cell)>) {
        let (content, mut reacted) = (self.ground.content.clone(), BTreeMap::<_, Vec<_>>::new());
        for (element, cell) in touches {
            self.note_touch(element, cell);
            if let Some(tile) = self.react(clouds, &content, element, cell) {
                reacted.entry((element, tile)).or_default().push(cell);
            }
        }
        for ((element, tile), cells) in reacted {
            self.report(EventKind::Reacted(element, tile, cells));
        }
    }
}

/// Abilities touch the cells that they reach, and any other harm touches the ground under its victim.
fn touch_ground(
    mut cell_effects: MessageReader<EffectOnCell>,
    mut elements: Elements,
    walkers: Query<(&Position, &Stats)>,
) {
    if !answers_elements(elements.run.floor) {
        return;
    }
    let (mut clouds, mut touches, mut sparks) =
        (elements.air.read(), BTreeSet::new(), BTreeSet::new());
    // What the ground itself does has had its say, or a fire would melt ice and boil it at once.
    for impact in elements
        .impacts
        .iter_current_update_messages()
        .filter(|it| !matches!(it.cause, Cause::Terrain(_) | Cause::Cloud(_)))
    {
        if let Some(element) = impact.effect.element().map(Element::on_the_ground)
            && let Ok((at, stats)) = walkers.get(impact.target)
        {
            sparks.insert((element, at.0));
            touches.extend(stats.treads().then_some((element, at.0)));
        }
    }
    for EffectOnCell {
        user,
        footprint,
        effect,
        potency,
    } in cell_effects.read()
    {
        let Some(element) = effect.element().map(Element::on_the_ground) else {
            continue;
        };
        let (touched, conducting) = elements.survey(&clouds, |it| {
            (
                it.touched_by(footprint),
                it.conducting(element, &footprint.area),
            )
        });
        touches.extend(touched.into_iter().map(|it| (element, it)));
        sparks.extend(
            footprint
                .path
                .iter()
                .chain(&footprint.area)
                .map(|&it| (element, it)),
        );
        let percent = potency.percent * elements.ground.content.rules.ground.conducted / 100;
        for &cell in &conducting {
            let if_wading = |stats: &Stats| Vec::from_iter(stats.treads().then_some(*effect));
            elements.strike(
                cell,
                Potency {
                    percent,
                    ..*potency
                },
                user.cause(),
                if_wading,
            );
        }
        if !conducting.is_empty() {
            elements.report(EventKind::Conducted(element, conducting));
        }
    }
    for (element, cell) in sparks {
        elements.spark(&mut clouds, element, cell, &mut touches);
    }
    elements.touch_all(&mut clouds, touches);
    elements.air.write(clouds);
}

/// A round of spreading and decay. It looks only at the cells that are active, and at the clouds.
fn let_ground_work(mut elements: Elements) {
    let (content, mut clouds) = (elements.ground.content.clone(), elements.air.read());
    let active = elements.ground.map.active().collect_vec();
    if answers_elements(elements.run.floor) {
        let of_cloud = |(&cell, cloud): (&Cell, &Cloud)| {
            content[cloud.kind]
                .effects
                .iter()
                .filter_map(move |it| Some((it.element()?.on_the_ground(), cell)))
        };
        let mut touches: BTreeSet<_> = clouds.0.iter().flat_map(of_cloud).collect();
        let spreading = active
            .iter()
            .filter_map(|&(cell, tile)| Some((content[tile].spreads?, cell)))
            .collect_vec();
        let is_explosive = clouds
            .0
            .values()
            .any(|it| content[it.kind].explodes.is_some());
        for (element, cell) in spreading
            .iter()
            .chain(&touches)
            .copied()
            .filter(|_| is_explosive)
            .collect_vec()
        {
            for near in cell.neighbours().chain([cell]) {
                elements.spark(&mut clouds, element, near, &mut touches);
            }
        }
        for (element, near) in spreading
            .into_iter()
            .flat_map(|(element, cell)| cell.neighbours().map(move |it| (element, it)))
        {
            elements.note_touch(element, near);
            let reaction = elements
                .ground
                .map
                .terrain(near, &content)
                .and_then(|it| it.reacts.get(&element));
            if reaction.is_some_and(|it| Chance::percent(it.catches).roll(&mut elements.rng.0)) {
                elements.react(&mut clouds, &content, element, near);
            }
        }
        elements.touch_all(&mut clouds, touches);
    }
    for (cell, tile) in active {
        if let Some(Decay { into, chance }) = content[tile].decays
            && elements.ground.map.tile(cell) == Some(tile)
            && Chance::percent(chance).roll(&mut elements.rng.0)
            && elements.ground.change(cell, into)
            && content[into]
                .hazard_kind()
                .is_some_and(|it| it != HazardKind::Fire)
        {
            elements.report(EventKind::GaveWay(tile, cell));
        }
    }
    elements.air.write(clouds);
}
