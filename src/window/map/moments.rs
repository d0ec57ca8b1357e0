//! The few things that deserve a light and a motion of their own.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::{math::Vec2, prelude::*};

use super::effects::{Animator, Fleeting};
use crate::{
    engine::view::Spectacle,
    grid::Cell,
    widgets::{CELL, centre_of, own_look},
};

impl Animator<'_, '_, '_> {
    pub fn spectacle(&mut self, spectacle: Spectacle, cell: Cell, tint: Color) {
        let at = |delay, seconds| Fleeting::on(cell, delay, seconds);
        let (centre, pale) = (centre_of(cell), tint.mix(&Color::WHITE, 0.5));
        match spectacle {
            // Light is drawn in from all round, and then wells up.
            Spectacle::Embrace => {
                for (nth, way) in spokes(12) {
                    let from = centre + way * CELL * (2.0 + (nth % 3.0) * 0.5);
                    self.part(
                        "effects/star",
                        pale,
                        0.5,
                        Fleeting {
                            from,
                            fades_from: None,
                            ..at(0.015 * nth, 0.35)
                        },
                        0.0,
                    );
                }
                self.light(
                    tint,
                    4.0,
                    Fleeting {
                        growth: 1.5,
                        ..at(0.25, 0.7)
                    },
                );
                self.part(
                    "effects/ring",
                    pale,
                    1.0,
                    Fleeting {
                        growth: 3.0,
                        ..at(0.35, 0.5)
                    },
                    0.0,
                );
            }
            // Too much light, torn outwards, and then a darkness where it was.
            Spectacle::Burnout => {
                self.light(
                    Color::WHITE,
                    14.0,
                    Fleeting {
                        growth: 1.0,
                        ..at(0.0, 0.45)
                    },
                );
                for (nth, way) in spokes(16) {
                    let to = centre + way * CELL * (3.0 + nth % 3.0);
                    self.part(
                        "effects/spark",
                        Color::srgb(1.0, 0.6, 0.3),
                        1.0,
                        Fleeting {
                            to,
                            ..at(0.05, 0.7)
                        },
                        way.to_angle(),
                    );
                }
                self.light(
                    Color::BLACK,
                    12.0,
                    Fleeting {
                        growth: -0.6,
                        ..at(0.35, 1.4)
                    },
                );
                self.rise(Color::srgb(0.5, 0.48, 0.5), cell, 0.5);
            }
            // Walls close in, and lock.
            Spectacle::Shielding => {
                for delay in [0.0, 0.12, 0.24] {
                    self.part(
                        "effects/ring",
                        tint,
                        5.0,
                        Fleeting {
                            growth: -0.75,
                            fades_from: None,
                            ..at(delay, 0.35)
                        },
                        0.0,
                    );
                }
                for (_, way) in spokes(6) {
                    let closing = Fleeting {
                        from: centre + way * 3.0 * CELL,
                        to: centre + way * 0.7 * CELL,
                        fades_from: None,
                        ..at(0.1, 0.45)
                    };
                    self.part(
                        "effects/shard",
                        pale,
                        1.0,
                        closing,
                        way.to_angle() + FRAC_PI_2,
                    );
                }
                self.light(
                    tint,
                    6.0,
                    Fleeting {
                        growth: -0.5,
                        ..at(0.5, 0.6)
                    },
                );
                self.part("effects/ring", pale, 1.3, at(0.55, 0.8), 0.0);
            }
            // Far more light than an embrace, dragged in fast from far off.
            Spectacle::DeepDraw => {
                for (nth, way) in spokes(20) {
                    let from = centre + way * CELL * (3.5 + nth % 3.0);
                    self.part(
                        "effects/spark",
                        pale,
                        1.0,
                        Fleeting {
                            from,
                            fades_from: None,
                            ..at(0.0, 0.22)
                        },
                        way.to_angle(),
                    );
                }
                self.light(
                    pale,
                    7.0,
                    Fleeting {
                        growth: -0.6,
                        ..at(0.1, 0.45)
                    },
                );
            }
            // The room darkens, and shock after shock goes out.
            Spectacle::Boss => {
                self.light(Color::BLACK, 16.0, at(0.0, 1.2));
                self.light(
                    tint,
                    6.0,
                    Fleeting {
                        growth: 0.8,
                        ..at(0.1, 1.2)
                    },
                );
                for delay in [0.0, 0.25, 0.5] {
                    self.part(
                        "effects/ring",
                        tint,
                        2.0,
                        Fleeting {
                            growth: 4.0,
                            ..at(delay, 0.6)
                        },
                        0.0,
                    );
                }
            }
            // A cold glow spreads over the ground, and mist climbs from it.
            Spectacle::Ghost => {
                self.light(
                    tint,
                    5.0,
                    Fleeting {
                        growth: 1.2,
                        fades_from: Some(0.7),
                        ..at(0.0, 1.8)
                    },
                );
                self.rise(pale, cell, 0.0);
            }
        }
    }

    fn rise(&mut self, tint: Color, cell: Cell, delay: f32) {
        for (nth, way) in spokes(9) {
            let from = centre_of(cell) + way * Vec2::new(1.1, 0.4) * CELL;
            let climbing = Fleeting {
                from,
                to: from + Vec2::Y * 2.2 * CELL,
                ..Fleeting::on(cell, delay + 0.09 * (nth * 4.0 % 9.0), 1.1)
            };
            self.part("effects/wisp", tint, 0.9, climbing, 0.0);
        }
    }

    fn light(&mut self, tint: Color, cells: f32, motion: Fleeting) {
        // Without motion it is small, so that it does not flash.
        let cells = if self.is_calm { cells.min(3.0) } else { cells };
        self.show(
            self.glow.sprite(tint, Vec2::splat(cells * CELL)),
            motion,
            0.0,
        );
    }

    fn part(&mut self, name: &str, color: Color, cells: f32, motion: Fleeting, angle: f32) {
        if !self.is_calm {
            let custom_size = Some(Vec2::splat(cells * CELL));
            self.show(
                Sprite {
                    color,
                    custom_size,
                    ..self.kit.atlas.sprite(own_look(name))
                },
                motion,
                angle,
            );
        }
    }
}

/// Evenly spread directions, numbered.
fn spokes(count: u8) -> impl Iterator<Item = (f32, Vec2)> {
    (0..count).map(move |nth| {
        (
            f32::from(nth),
            Vec2::from_angle(TAU * f32::from(nth) / f32::from(count)),
        )
    })
}
