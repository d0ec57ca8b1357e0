//! A mod's finer sprites, fonts and music.

use std::io::Cursor;

use bevy::{math::Vec2, prelude::*, text::ComputedTextBlock};
use image::{ImageFormat, Rgba, RgbaImage};
use sourcebound::{
    internals::{reload::Installation, *},
    prelude::*,
};

use crate::{screen::Screen, support::*};

fn scene_with(files: &[(&str, Vec<u8>)], fields: &str) -> Screen {
    Screen::scene_from(Sources::built_in().with_mod(folder(files).path()), fields)
}

#[test]
fn a_finer_sprite_keeps_every_pixel_and_fills_one_cell_while_a_boss_fills_two() {
    for side in [16, 32, 64] {
        let (stripes, mut png) = (
            RgbaImage::from_fn(side, side, |x, _| Rgba([x as u8, 200, 7, 255])),
            Cursor::new(Vec::new()),
        );
        stripes.write_to(&mut png, ImageFormat::Png).unwrap();
        let mut screen = scene_with(
            &[("assets/sprites/monsters/wolf.png", png.into_inner())],
            r#"map: ["@.w.h"], creatures: {'w': (kind: "wolf"), 'h': (kind: "harl_ketterby")}"#,
        );
        let world = screen.app.world_mut();
        let sprites = Vec::from_iter(world.query::<&Sprite>().iter(world).cloned());
        let is_striped = |sprite: &&Sprite| {
            let Some((rect, sheet)) = sprite
                .rect
                .zip(world.resource::<Assets<Image>>().get(&sprite.image))
            else {
                return false;
            };
            let pixel = |x| {
                sheet
                    .get_color_at(rect.min.x as u32 + x, rect.min.y as u32)
                    .unwrap()
                    .to_srgba()
                    .to_u8_array()
            };
            rect.width() == side as f32 && (0..side).all(|x| pixel(x) == [x as u8, 200, 7, 255])
        };
        assert_eq!(
            sprites.iter().find(is_striped).unwrap().custom_size,
            Some(Vec2::splat(16.0))
        );
        assert!(
            sprites
                .iter()
                .any(|it| it.rect.is_none() && it.custom_size == Some(Vec2::splat(32.0)))
        );
    }
}

#[test]
fn a_mods_font_is_used_first_and_the_built_in_one_for_what_it_lacks() {
    // The monospaced font has no Hebrew.
    let font = dejavu::sans_mono::bold();
    let mut screen = scene_with(
        &[("assets/fonts/regular.ttf", font.into())],
        r#"map: ["@"], player: (name: "Ann שלום")"#,
    );
    let world = screen.app.world_mut();
    let mut texts = world.query::<(&Text, &ComputedTextBlock)>();
    let (_, block) = texts
        .iter(world)
        .find(|it| it.0.starts_with("Ann"))
        .unwrap();
    let mut sizes = Vec::from_iter(
        block
            .buffer()
            .lines()
            .flat_map(|it| Vec::from_iter(it.runs().map(|it| it.font().data.len()))),
    );
    sizes.dedup();
    assert_eq!(sizes, [font.len(), dejavu::sans::bold().len()]);
    let faults = Installation::load(
        &Sources::built_in().with_mod(folder(&[("assets/fonts/regular.otf", "no")]).path()),
    )
    .unwrap_err();
    assert!(
        faults.to_string().contains("not a readable TrueType"),
        "{faults}"
    );
}

/// At 8 kHz, with the left channel at a half and the right one silent.
fn left_only(seconds: u32) -> Vec<u8> {
    let frames = [0, 0x40, 0, 0].repeat(8_000 * seconds as usize);
    let format = [
        &1_u16.to_le_bytes()[..],
        &2_u16.to_le_bytes(),
        &8_000_u32.to_le_bytes(),
        &32_000_u32.to_le_bytes(),
        &[4, 0, 16, 0],
    ]
    .concat();
    [
        &b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0"[..],
        &format,
        b"data",
        &(frames.len() as u32).to_le_bytes(),
        &frames,
    ]
    .concat()
}

#[test]
fn music_can_be_minutes_long_keeps_its_channels_loops_and_fades() {
    let files = folder(&[
        ("assets/music/title.wav", left_only(300)),
        ("assets/music/town.wav", left_only(1)),
    ]);
    let music = Installation::load(&Sources::built_in().with_mod(files.path()))
        .unwrap()
        .assets
        .music;
    assert_eq!(Vec::from_iter(music.keys()), ["title", "town"]);
    let mut mixer = Mixer::default();
    let mut after_three_seconds = |track| {
        let mut out = vec![0.0; 6 * Mixer::RATE as usize];
        mixer.set_music(track, 100);
        mixer.fill(&mut out);
        Vec2::from_slice(&out[out.len() - 2..])
    };
    assert!(
        after_three_seconds(music.get("town")).abs_diff_eq(Vec2::new(0.5_f32.tanh(), 0.0), 0.01)
    );
    assert_eq!(after_three_seconds(None), Vec2::ZERO);
}

#[test]
fn the_title_a_region_and_a_boss_each_call_for_their_own_music() {
    let wanted = |screen: Screen| screen.app.world().resource::<WantedMusic>().0.clone();
    let home = tempfile::TempDir::new().unwrap();
    assert_eq!(wanted(Screen::title(home.path())), ["title"]);
    assert_eq!(
        wanted(Screen::scene(r#"map: ["@"], depth: 5"#)),
        ["sunken_halls"]
    );
    let fight = r#"map: ["@..h"], player: (level: 27), creatures: {'h': (kind: "harl_ketterby", status: [Hunting])}, actions: [Wait(3)]"#;
    assert_eq!(
        wanted(Screen::scene(fight)),
        ["harl_ketterby", "boss", "border_cellars"]
    );
}

#[test]
fn tracks_are_drawn_in_their_own_colours() {
    let screen = Screen::scene(r#"map: ["@"]"#);
    let atlas = &screen.app.world().resource::<Kit>().atlas;
    let tracks = CONTENT
        .terrain
        .values()
        .filter_map(|it| Some(it.tracks.as_ref()?.look));
    for look in tracks.filter(|it| it.1 != Rgb::WHITE) {
        assert_ne!(
            atlas.sprite(look).rect,
            atlas.sprite(Look(look.0, Rgb::WHITE)).rect,
            "{look:?}"
        );
    }
}
