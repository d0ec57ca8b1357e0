//! Creatures, with their shadows. Features add the bars and badges.

use bevy::{ecs::system::SystemParam, math::Vec2, prelude::*, sprite::Anchor};

use super::light::LightMap;
use crate::{
    content::{Hindrance, Look, Trait},
    engine::{Channeler, FloorId, Uid, view::Knowledge},
    features::awareness::view::awareness_of,
    grid::Cell,
    widgets::{
        Awake, CELL, FigureOf, Frame, Glow, Kit, Layer, RunMoved, Screen, Settings, centre_of,
        colour,
    },
};

/// How quickly a figure closes on its cell: the share left is e to the minus this each second.
const GLIDE_RATE: f32 = 26.0;
/// A figure farther than this from its cell has not walked there.
const LONGEST_GLIDE: f32 = 6.0 * CELL;
const JOLT_SECONDS: f32 = 0.16;
/// The least light that a creature is drawn in.
pub const CREATURE_LIGHT: f32 = 0.7;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            place_creatures
                .in_set(Frame::Animate)
                .run_if(resource_changed::<RunMoved>)
                .before(glide),
            glide.in_set(Frame::Animate),
        ),
    );
}

/// The sprite of one creature. It outlasts a turn, so that it can glide.
#[derive(Component)]
pub struct Figure {
    uid: Uid,
    pub cell: Cell,
    centre: Vec2,
    tint: Color,
    /// It is drawn behind the others, so that it hides nobody.
    pub is_large: bool,
    lunge: Vec2,
    /// The share left of a lunge, and of the flash of a wound.
    lunging: f32,
    flashing: f32,
}

impl Figure {
    pub fn lunge_at(&mut self, cell: Cell) {
        (self.lunge, self.lunging) = ((centre_of(cell) - centre_of(self.cell)) * 0.35, 1.0);
    }

    pub fn flash(&mut self) {
        self.flashing = 1.0;
    }
}

/// On the figure of a creature that is awake and alive.
#[derive(Component)]
pub struct Restless(pub Uid);

/// A large figure stands with its feet in its cell. One that is breathing in is a pixel higher.
pub fn footing(is_large: bool, is_raised: bool) -> Anchor {
    let (feet, height) = if is_large {
        (-0.25, 2.0 * CELL)
    } else {
        (0.0, CELL)
    };
    Anchor(Vec2::new(0.0, feet - f32::from(is_raised) / height))
}

/// One frame of the way from a point to its goal.
pub fn glided(from: Vec2, goal: Vec2, seconds: f32) -> Vec2 {
    match (0.5..LONGEST_GLIDE).contains(&from.distance(goal)) {
        true => from.lerp(goal, 1.0 - (-GLIDE_RATE * seconds).exp()),
        false => goal,
    }
}

#[derive(SystemParam)]
struct Dresser<'w> {
    kit: Res<'w, Kit>,
    glow: Res<'w, Glow>,
    screen: Res<'w, State<Screen>>,
}

fn place_creatures(
    mut commands: Commands,
    mut shown_floor: Local<Option<(u64, FloorId)>>,
    knowledge: Knowledge,
    dresser: Dresser,
    light: Res<LightMap>,
    mut figures: Query<(Entity, &mut Figure, &mut Sprite), Without<Uid>>,
) {
    let me = &*knowledge.me;
    let floor = (knowledge.run.seed, knowledge.run.floor);
    let is_same_floor = shown_floor.replace(floor) == Some(floor);
    let mut stale: Vec<_> = figures
        .iter()
        .map(|(entity, figure, _)| (figure.uid, entity))
        .collect();
    let mut place = |commands: &mut Commands, uid: Uid, cell: Cell, look: Look| {
        let (sprite, tint) = (
            dresser.kit.atlas.figure(look),
            light.tint(cell, CREATURE_LIGHT),
        );

        let is_large = dresser.kit.atlas.is_large(look);
        let anchor = footing(is_large, false);
        let known = stale
            .iter()
            .position(|&(other, _)| other == uid && is_same_floor);
        if let Some((entity, mut figure, mut shown)) =
            known.and_then(|index| figures.get_mut(stale.swap_remove(index).1).ok())
        {
            // Sprites that face anywhere face west.
            let flip_x = if cell.x == figure.cell.x {
                shown.flip_x
            } else {
                cell.x > figure.cell.x
            };
            (figure.cell, figure.tint, figure.is_large, *shown) =
                (cell, tint, is_large, Sprite { flip_x, ..sprite });
            return commands
                .entity(entity)
                .insert(anchor)
                .remove::<Restless>()
                .despawn_children()
                .id();
        }
        let figure = Figure {
            uid,
            cell,
            centre: centre_of(cell),
            tint,
            is_large,
            lunge: Vec2::ZERO,
            lunging: 0.0,
            flashing: 0.0,
        };
        commands
            .spawn((figure, sprite, anchor, Layer::Creatures.on(cell)))
            .id()
    };

    let player = place(
        &mut commands,
        *me.uid,
        knowledge.here(),
        knowledge.own_look(),
    );
    let holding = me.holding.map(|_| Channeler(me.character.sex));
    commands
        .entity(player)
        .insert(Restless(*me.uid))
        .with_children(|parts| {
            dresser.ground(parts, &knowledge, holding);
        });
    for contact in knowledge.creatures.everyone() {
        let Some(foe) = contact.foe else { continue };
        let figure = place(&mut commands, foe.uid, foe.cell, knowledge.look_of(foe));
        commands.entity(figure).with_children(|parts| {
            dresser.ground(parts, &knowledge, foe.holding);
        });
        if !(awareness_of(foe).is_asleep()
            || foe.is(Hindrance::Paralysed)
            || foe.known.is(Trait::Inert))
        {
            commands.entity(figure).insert(Restless(foe.uid));
        }
        if *dresser.screen.get() == Screen::Playing {
            commands.entity(figure).insert(FigureOf(contact.entity));
        }
    }
    stale
        .into_iter()
        .for_each(|(_, entity)| commands.entity(entity).despawn());
}

impl Dresser<'_> {
    /// A shadow, and the glow of anyone who holds the Source.
    fn ground(
        &self,
        parts: &mut ChildSpawnerCommands,
        knowledge: &Knowledge,
        holding: Option<Channeler>,
    ) {
        let shadow = self.glow.sprite(Color::BLACK, Vec2::new(1.5, 0.6) * CELL);
        parts.spawn((shadow, Transform::from_xyz(0.0, -0.42 * CELL, -0.2)));
        if let Some(Channeler(sex)) = holding {
            let halo = colour(knowledge.content.half(sex).glow.colour).with_alpha(0.8);
            parts.spawn((
                self.glow.sprite(halo, Vec2::splat(2.6 * CELL)),
                Transform::from_xyz(0.0, 0.0, -0.3),
            ));
        }
    }
}

fn glide(
    time: Res<Time>,
    settings: Res<Settings>,
    mut awake: ResMut<Awake>,
    mut figures: Query<(&mut Figure, &mut Transform, &mut Sprite)>,
) {
    let elapsed = time.delta_secs();
    for (mut figure, mut transform, mut sprite) in &mut figures {
        let goal = centre_of(figure.cell);
        if settings.reduced_motion {
            (figure.centre, figure.lunging, figure.flashing) = (goal, 0.0, 0.0);
        }
        let distance = figure.centre.distance(goal);
        if distance > 0.0 || figure.lunging > 0.0 || figure.flashing > 0.0 {
            awake.stay();
        }
        figure.centre = glided(figure.centre, goal, elapsed);
        figure.lunging = (figure.lunging - elapsed / JOLT_SECONDS).max(0.0);
        figure.flashing = (figure.flashing - elapsed / (2.0 * JOLT_SECONDS)).max(0.0);

        let lunge = figure.lunge * (figure.lunging * std::f32::consts::PI).sin();
        let mut place = Layer::Creatures.at(figure.centre + lunge);
        place.translation.z -= if figure.is_large { 0.1 } else { 0.0 };
        transform.set_if_neq(place);
        sprite.color = figure
            .tint
            .mix(&Color::linear_rgb(3.0, 0.3, 0.2), figure.flashing);
    }
}
