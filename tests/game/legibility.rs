//! What a colour-blind player can tell apart.

use bevy::{
    color::{ColorToComponents, Laba},
    prelude::*,
};
use itertools::Itertools;
use sourcebound::internals::{Look, Rgb};

use crate::support::*;

/// Normal sight, and Machado, Oliveira and Fernandes's (2009) matrices for the three dichromacies, by rows.
const SIGHTS: [(&str, [f32; 9]); 4] = [
    ("normal", [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]),
    (
        "protanopia",
        [
            0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052,
        ],
    ),
    (
        "deuteranopia",
        [
            0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969,
        ],
    ),
    (
        "tritanopia",
        [
            1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304,
        ],
    ),
];

fn seen(Rgb([red, green, blue]): Rgb, sight: [f32; 9]) -> LinearRgba {
    let light = Color::srgb_u8(red, green, blue).to_linear().to_vec3();
    LinearRgba::from_vec3(
        (Mat3::from_cols_array(&sight).transpose() * light).clamp(Vec3::ZERO, Vec3::ONE),
    )
}

fn contrast(one: f32, other: f32) -> f32 {
    (one.max(other) + 0.05) / (one.min(other) + 0.05)
}

/// The luminance of each opaque pixel.
fn luminances(Look(sprite, Rgb(tint)): Look, sight: [f32; 9]) -> Vec<f32> {
    let luminance = |&image::Rgba([red, green, blue, _]): &image::Rgba<u8>| {
        let tinted = tint.map(|it| (u16::from(it) * u16::from(red) / 255) as u8);
        seen(
            Rgb(if red == green && green == blue {
                tinted
            } else {
                [red, green, blue]
            }),
            sight,
        )
        .luminance()
    };
    FILES.assets.sprites[&sprite]
        .pixels()
        .filter(|it| it[3] > 127)
        .map(luminance)
        .collect()
}

#[test]
fn a_quarter_of_every_creature_stands_out_from_every_floor_to_every_eye() {
    let people = CONTENT
        .backgrounds
        .values()
        .flat_map(|it| [it.look.female, it.look.male]);
    let looks: Vec<_> = CONTENT
        .monsters
        .values()
        .map(|it| it.look)
        .chain(people)
        .unique()
        .collect();
    for (name, sight) in SIGHTS {
        for region in CONTENT.regions.values() {
            for ground in [region.tiles.floor, region.tiles.corridor].map(|it| &CONTENT[it]) {
                let pixels = luminances(
                    Look(
                        ground.sprites[0],
                        ground.colour.unwrap_or(region.floor_colour),
                    ),
                    sight,
                );
                let floor = pixels.iter().sum::<f32>() / pixels.len() as f32;
                for &look in &looks {
                    let pixels = luminances(look, sight);
                    let standing_out = pixels
                        .iter()
                        .filter(|&&it| contrast(it, floor) >= 2.0)
                        .count();
                    assert!(
                        4 * standing_out >= pixels.len(),
                        "{look:?} in {} with {name}",
                        region.name
                    );
                }
            }
        }
    }
}

#[test]
fn the_colour_blind_palette_keeps_bars_brackets_and_tones_apart() {
    let theme = FILES.assets.theme.for_colour_blindness();
    let (bar, text) = (&theme.bar, &theme.text);
    let groups = [
        vec![
            bar.dark_blue,
            bar.brown,
            bar.light_blue,
            bar.violet,
            bar.dark_green,
            bar.light_green,
            bar.yellow,
            bar.orange,
            bar.red,
        ],
        vec![bar.green_bracket, bar.white_bracket, bar.grey_bracket],
        vec![text.good, text.warning, text.danger, text.faint],
    ];
    let mut confused = Vec::new();
    for (name, sight) in SIGHTS {
        for (&one, &other) in groups
            .iter()
            .flat_map(|group| group.iter().tuple_combinations())
        {
            let [a, b] = [one, other].map(|it| Laba::from(seen(it, sight)).to_vec3() * 100.0);
            // In CIE76, where about 2 is the least that can be noticed.
            if a.distance(b) < 15.0 {
                confused.push((name, String::from(one), String::from(other), a.distance(b)));
            }
        }
    }
    assert_eq!(confused, []);
}
