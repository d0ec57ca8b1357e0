//! Files as people really save them.

use image::{DynamicImage, GrayAlphaImage, LumaA, Rgba, RgbaImage};
use sourcebound::{
    internals::{reload::Installation, *},
    prelude::*,
};

use crate::{diagnostics::*, support::*};

#[test]
fn files_load_the_same_however_an_editor_saved_them() {
    let imp = IMP.replace("Rude.", "Très мал, 小, and rude.");
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{imp}")
            .encode_utf16()
            .flat_map(unit)
            .collect()
    };
    let plain = load(&[("data/monsters.ron", &imp)]).unwrap().content;
    assert_eq!(
        plain[plain.monster("imp").unwrap()].description,
        "Très мал, 小, and rude."
    );
    let variants: [(&str, Vec<u8>); 10] = [
        ("data/monsters.ron", format!("\u{feff}{imp}").into()),
        ("data/monsters.ron", utf16(u16::to_le_bytes)),
        ("data/monsters.ron", utf16(u16::to_be_bytes)),
        ("data/monsters.ron", imp.replace('\n', "\r\n").into()),
        (
            "data/monsters.ron",
            format!("// A comment\r{}", imp.replace('\n', "\r")).into(),
        ),
        (
            "data/monsters.ron",
            imp.replace("    ", "\t").replace('\n', " \u{a0}\n").into(),
        ),
        ("data/monsters.ron", imp.trim_end().into()),
        (
            "data/monsters.ron",
            format!("#![enable(implicit_some)]\n/* a /* b */ */{imp}// end").into(),
        ),
        ("data/monsters.RON", imp.clone().into()),
        ("Data/Monsters.ron", imp.clone().into()),
    ];
    for (path, bytes) in variants {
        let litter = [
            "data/monsters.ron~",
            "data/monsters.ron.bak",
            "data/.monsters.ron.swp",
            "data/#monsters.ron#",
            "data/._monsters.ron",
            "data/monsters - Copy.ron",
            "assets/sprites/._bat.png",
            "assets/sprites/Thumbs.db",
            "assets/sprites/bat.png~",
        ];
        let files = litter
            .map(|it| (it, b"\xff".to_vec()))
            .into_iter()
            .chain([(path, bytes)]);
        let files: Vec<_> = files
            .map(|(path, bytes)| (format!("Mes modèles/мод/{path}"), bytes))
            .collect();
        let here = folder(&Vec::from_iter(
            files.iter().map(|(path, bytes)| (path.as_str(), bytes)),
        ));
        let loaded =
            Installation::load(&Sources::built_in().with_mod(here.path().join("Mes modèles/мод")));
        assert_eq!(
            loaded.unwrap().content.fingerprint,
            plain.fingerprint,
            "{path}"
        );
    }
}

#[test]
fn greyscale_and_indexed_sprites_are_the_same_as_full_colour_ones() {
    let opacity = |x: u32| if x < 8 { 255 } else { 0 };
    let full = RgbaImage::from_fn(16, 16, |x, _| Rgba([120, 120, 120, opacity(x)]));
    let grey = GrayAlphaImage::from_fn(16, 16, |x, _| LumaA([120, opacity(x)]));
    let loaded = load(&[
        ("assets/sprites/grey.PNG", png(grey)),
        (
            "assets/sprites/deep.png",
            png(DynamicImage::from(full.clone()).into_rgba16()),
        ),
        (
            "assets/sprites/ünï/indexed.png",
            include_bytes!("../fixtures/indexed.png").into(),
        ),
    ]);
    let sprites = loaded.unwrap().assets.sprites;
    for name in ["grey", "deep", "ünï/indexed"] {
        assert_eq!(
            sprites
                .iter()
                .find(|(id, _)| id.as_str() == name)
                .unwrap()
                .1,
            &full,
            "{name}"
        );
    }
}

#[test]
fn scenarios_settings_and_bones_are_as_forgiving_and_as_clear() {
    let windows = |text: &str| -> Vec<u8> {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let (bones, settings) = (
        include_str!("../fixtures/bones-1.ron"),
        include_str!("../fixtures/settings-1.json"),
    );
    let scene = "(\n\tmap: [\"@.\"], depth: 3,\n)";
    let here = folder(&[
        ("bones/Zoë.RON", windows(bones)),
        ("bones/Zoë.RON~", vec![0xff]),
        ("settings.json", windows(settings)),
        ("s.RON", windows(scene)),
    ]);
    let clean = folder(&[("settings.json", settings)]);
    let home = Home::at(here.path());
    assert_eq!(
        Settings::read(&home).unwrap(),
        Settings::read(&Home::at(clean.path())).unwrap()
    );
    let (pool, warnings) = bones::read_pool(&home, &CONTENT, 0);
    assert_eq!(
        (pool.0.len(), warnings.len()),
        (CONTENT.heroes.ids().count() + 1, 0)
    );
    Scenario::load(here.path().join("s.RON"), &CONTENT).unwrap();

    let curly = |text: &str| text.replacen('"', "“", 1);
    let comma = |text: &str| {
        text.replacen(": 1,", ": 1,5,", 1)
            .replacen(":1,", ":1,5,", 1)
            .replacen(": 3,", ": 3,5,", 1)
    };
    for (slip, cause) in [
        (&curly as &dyn Fn(&str) -> String, "curly quote"),
        (&comma, "decimal comma"),
    ] {
        let here = folder(&[
            ("bones/a.ron", slip(bones)),
            ("settings.json", slip(settings)),
        ]);
        let home = Home::at(here.path());
        for message in [
            Settings::read(&home).unwrap_err().to_string(),
            bones::read_pool(&home, &CONTENT, 0).1[0].to_string(),
            Scenario::parse(&slip(scene), &CONTENT)
                .unwrap_err()
                .to_string(),
        ] {
            assert!(message.contains(cause), "{message}");
        }
    }
}
