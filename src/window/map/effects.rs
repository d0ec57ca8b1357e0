//! Brief things: missiles, blasts, numbers and the fallen. None of them holds up the game.

use bevy::{math::Vec2, prelude::*, sprite::Text2dShadow};

use super::figures::Figure;
use crate::{
    content::{Look, Tone},
    engine::view::{Cue, Cues},
    grid::Cell,
    widgets::{
        Awake, CELL, Frame, Glow, Kit, Layer, MapCamera, Settings, Type, centre_of, colour,
        own_look,
    },
};

const SECONDS_PER_CELL: f32 = 0.03;
/// A burst of actions in one frame shows only its last few cues.
const MOST_CUES: usize = 40;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (stage_cues, animate).chain().in_set(Frame::Animate));
}

/// Moves, grows and fades a sprite or caption over its life, and then removes it.
#[derive(Component, Clone, Copy)]
pub struct Fleeting {
    /// Negative while it waits to begin.
    pub age: f32,
    pub seconds: f32,
    pub from: Vec2,
    pub to: Vec2,
    pub growth: f32,
    /// How opaque it starts, if it fades at all.
    pub fades_from: Option<f32>,
}

impl Fleeting {
    pub fn on(cell: Cell, delay: f32, seconds: f32) -> Self {
        let at = centre_of(cell);
        Self {
            age: -delay,
            seconds,
            from: at,
            to: at,
            growth: 0.0,
            fades_from: Some(1.0),
        }
    }
}

pub struct Animator<'a, 'w, 's> {
    commands: &'a mut Commands<'w, 's>,
    pub kit: &'a Kit,
    pub(super) glow: &'a Glow,
    /// Things only fade, where they would have moved or grown.
    pub is_calm: bool,
    /// Captions keep their size on the screen whatever the zoom.
    caption_scale: f32,
    /// When the missile last launched lands.
    delay: f32,
    captioned: Vec<(Cell, String)>,
}

fn stage_cues(
    mut commands: Commands,
    mut cues: ResMut<Cues>,
    kit: Res<Kit>,
    glow: Res<Glow>,
    scale: Res<UiScale>,
    settings: Res<Settings>,
    camera: Single<&Transform, With<MapCamera>>,
    mut figures: Query<&mut Figure>,
    playing: Query<Entity, With<Fleeting>>,
) {
    if cues.0.is_empty() {
        return;
    }
    playing
        .iter()
        .for_each(|effect| commands.entity(effect).despawn());
    let caption_scale = camera.scale.x * scale.0;
    let mut animator = Animator {
        commands: &mut commands,
        kit: &kit,
        glow: &glow,
        is_calm: settings.reduced_motion,
        caption_scale,
        delay: 0.0,
        captioned: Vec::new(),
    };
    for cue in cues.take_last(MOST_CUES) {
        match cue {
            Cue::Swing { from, at } => {
                figures
                    .iter_mut()
                    .filter(|figure| figure.cell == from)
                    .for_each(|mut figure| figure.lunge_at(at));
                animator.slash(from, at);
            }
            Cue::Flight {
                from,
                path,
                blast,
                look,
            } => animator.flight(from, &path, &blast, look),
            Cue::Hurt {
                cell,
                amount,
                is_player,
            } => {
                figures
                    .iter_mut()
                    .filter(|figure| figure.cell == cell && amount > 0)
                    .for_each(|mut figure| figure.flash());
                animator.caption(
                    cell,
                    amount.to_string(),
                    if is_player { Tone::Danger } else { Tone::Plain },
                );
            }
            Cue::Caption { cell, text, tone } => animator.caption(cell, text, tone),
            Cue::Fall { cell, look } => {
                // It stands until whatever killed it has arrived.
                let standing = Fleeting {
                    fades_from: None,
                    ..Fleeting::on(cell, 0.0, animator.delay)
                };
                animator.show(kit.atlas.sprite(look), standing, 0.0);
                animator.show(
                    kit.atlas.sprite(look),
                    Fleeting {
                        growth: -0.5,
                        ..Fleeting::on(cell, animator.delay, 0.3)
                    },
                    0.0,
                );
            }
            Cue::Spectacle(spectacle, cell, tint) => {
                animator.spectacle(spectacle, cell, colour(tint))
            }
            Cue::Halo { cell, colour: halo } => {
                let sprite = glow.sprite(colour(halo), Vec2::splat(2.0 * CELL));
                animator.show(
                    sprite,
                    Fleeting {
                        growth: 2.5,
                        ..Fleeting::on(cell, 0.0, 0.45)
                    },
                    0.0,
                );
            }
        }
    }
}

impl Animator<'_, '_, '_> {
    fn calmed(&self, motion: Fleeting) -> Fleeting {
        match self.is_calm {
            true => Fleeting {
                from: motion.to,
                growth: 0.0,
                ..motion
            },
            false => motion,
        }
    }

    pub fn show(&mut self, sprite: Sprite, motion: Fleeting, angle: f32) {
        let motion = self.calmed(motion);
        let transform = Layer::Effects
            .at(motion.from)
            .with_rotation(Quat::from_rotation_z(angle));
        self.commands
            .spawn((sprite, motion, transform, Visibility::Hidden));
    }

    fn slash(&mut self, from: Cell, at: Cell) {
        let angle = (centre_of(at) - centre_of(from)).to_angle() - std::f32::consts::FRAC_PI_4;
        self.show(
            self.kit.atlas.sprite(own_look("effects/slash")),
            Fleeting::on(at, 0.0, 0.18),
            angle,
        );
    }

    fn flight(&mut self, from: Cell, path: &[Cell], blast: &[Cell], look: Look) {
        let (start, tint) = (self.delay, colour(look.1));
        if let Some(&end) = path.last() {
            let seconds = SECONDS_PER_CELL * path.len() as f32;
            let flying = Fleeting {
                to: centre_of(end),
                fades_from: None,
                ..Fleeting::on(from, start, seconds)
            };
            self.show(
                self.kit.atlas.sprite(look),
                flying,
                (flying.to - flying.from).to_angle(),
            );
            self.delay += seconds;
        }
        let trail = path
            .iter()
            .zip(1..)
            .map(|(&cell, step)| (cell, start + SECONDS_PER_CELL * step as f32, 0.35));
        for (cell, delay, opacity) in trail
            .chain(blast.iter().map(|&cell| (cell, self.delay, 0.7)))
            .collect::<Vec<_>>()
        {
            let fading = Fleeting {
                fades_from: Some(opacity),
                ..Fleeting::on(cell, delay, 0.35)
            };
            self.show(self.glow.sprite(tint, Vec2::splat(2.5 * CELL)), fading, 0.0);
        }
        for &cell in blast {
            let burst = Sprite {
                color: tint,
                ..self.kit.atlas.sprite(own_look("effects/burst"))
            };
            self.show(
                burst,
                Fleeting {
                    growth: 0.4,
                    ..Fleeting::on(cell, self.delay, 0.35)
                },
                0.0,
            );
        }
    }

    fn caption(&mut self, cell: Cell, text: String, tone: Tone) {
        if self.captioned.iter().any(|it| it.0 == cell && it.1 == text) {
            return;
        }
        // Several on one cell rise one after another.
        let earlier = self.captioned.iter().filter(|it| it.0 == cell).count() as f32;
        self.captioned.push((cell, text.clone()));
        let from = centre_of(cell) + Vec2::Y * CELL * 0.3;
        let rising = Fleeting {
            from,
            to: from + Vec2::Y * CELL,
            ..Fleeting::on(cell, self.delay + 0.25 * earlier, 0.8)
        };
        let rising = self.calmed(rising);
        self.commands.spawn((
            Text2d(text),
            self.kit.font(Type::Bold),
            TextColor(self.kit.tone(tone)),
            Text2dShadow {
                offset: Vec2::new(1.5, -1.5),
                color: Color::BLACK,
            },
            Layer::Captions
                .at(from)
                .with_scale(Vec3::splat(self.caption_scale)),
            Visibility::Hidden,
            rising,
        ));
    }
}

fn animate(
    mut commands: Commands,
    time: Res<Time>,
    mut awake: ResMut<Awake>,
    mut effects: Query<(
        Entity,
        &mut Fleeting,
        &mut Transform,
        &mut Visibility,
        Option<&mut Sprite>,
    )>,
) {
    for (entity, mut motion, mut transform, mut visibility, sprite) in &mut effects {
        awake.stay();
        motion.age += time.delta_secs();
        if motion.age >= motion.seconds {
            commands.entity(entity).despawn();
        } else if motion.age >= 0.0 {
            let progress = motion.age / motion.seconds;
            *visibility = Visibility::Visible;
            transform.translation = motion
                .from
                .lerp(motion.to, progress)
                .extend(transform.translation.z);
            if let Some(mut sprite) = sprite {
                transform.scale = Vec3::splat(1.0 + motion.growth * progress);
                sprite.color.set_alpha(
                    motion
                        .fades_from
                        .map_or(1.0, |opacity| opacity * (1.0 - progress)),
                );
            }
        }
    }
}
