//! Sounds as editors really write them. Each file is a quarter of a second of 440 Hz at half volume.

use std::f64::consts::TAU;

use sourcebound::internals::Clip;

use crate::diagnostics::{faults, load};

const RATE: u32 = 8_000;
const OGG: &[u8] = include_bytes!("../fixtures/tone.ogg");

fn tone() -> impl Iterator<Item = f64> {
    (0..RATE / 4).map(|it| (TAU * 440.0 * f64::from(it) / f64::from(RATE)).sin() / 2.0)
}

fn chunk(name: &[u8], body: &[u8]) -> Vec<u8> {
    [
        name,
        &(body.len() as u32).to_le_bytes(),
        body,
        &[0][..body.len() % 2],
    ]
    .concat()
}

/// One channel. `extension` ends the format chunk, and `extra` comes before the samples.
fn wav<const BYTES: usize>(
    tag: u16,
    extension: &[u8],
    extra: &[u8],
    sample: fn(f64) -> [u8; BYTES],
) -> Vec<u8> {
    let (block, data) = (BYTES as u16, Vec::from_iter(tone().flat_map(sample)));
    let format = [
        &tag.to_le_bytes()[..],
        &1u16.to_le_bytes(),
        &RATE.to_le_bytes(),
        &(RATE * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &(8 * block).to_le_bytes(),
        extension,
    ];
    chunk(
        b"RIFF",
        &[
            b"WAVE",
            &chunk(b"fmt ", &format.concat())[..],
            extra,
            &chunk(b"data", &data),
        ]
        .concat(),
    )
}

fn sixteen_bits(it: f64) -> [u8; 2] {
    ((it * 32_767.0) as i16).to_le_bytes()
}

#[test]
fn every_valid_kind_of_wav_and_an_ogg_play_the_same_tone() {
    let pcm_24_of_32 = b"\x16\0\x18\0\x04\0\0\0\x01\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    let with_lengths = |outer: u32, data: u32| {
        let mut file = wav(1, &[], &[], sixteen_bits);
        file[4..8].copy_from_slice(&outer.to_le_bytes());
        file[40..44].copy_from_slice(&data.to_le_bytes());
        file
    };
    let files = [
        ("spell.wav", with_lengths(0, RATE / 2)),
        ("swing.wav", with_lengths(u32::MAX, u32::MAX)),
        ("hit.wav", wav(1, &[], &[], sixteen_bits)),
        (
            "heal.wav",
            wav(1, &[], &chunk(b"bext", &[0; 607]), sixteen_bits),
        ),
        (
            "fall.wav",
            wav(1, &[], &[], |it| [(128.0 + it * 127.0).round() as u8]),
        ),
        ("gold.wav", wav(3, &[0, 0], &[], f64::to_le_bytes)),
        (
            "hurt.wav",
            wav(3, &[0, 0], &[], |it| (it as f32).to_le_bytes()),
        ),
        (
            "shot.wav",
            wav(0xfffe, pcm_24_of_32, &[], |it| {
                (((it * 8_388_607.0) as i32) << 8).to_le_bytes()
            }),
        ),
        ("blast.OGG", OGG.to_vec()),
    ];
    let paths = files
        .each_ref()
        .map(|(name, _)| format!("assets/sounds/{name}"));
    let sounds = load(&Vec::from_iter(
        paths
            .iter()
            .zip(&files)
            .map(|(path, it)| (path.as_str(), &it.1)),
    ))
    .unwrap()
    .assets
    .sounds;
    for (name, _) in &files {
        let clip = &sounds[name.split('.').next().unwrap()];
        assert_eq!(
            (clip.rate, clip.samples.len()),
            (RATE, tone().count()),
            "{name}"
        );
        let errors = clip
            .samples
            .iter()
            .zip(tone())
            .map(|(&it, wanted)| (f64::from(f32::from(it) / Clip::FULL) - wanted).abs());
        assert!(errors.sum::<f64>() / f64::from(RATE / 4) < 0.01, "{name}");
    }
}

#[test]
fn a_sound_that_is_cut_short_or_is_none_is_refused_by_name() {
    let whole = wav(1, &[], &[], sixteen_bits);
    for (name, bytes) in [
        ("a.wav", &whole[..30]),
        ("b.ogg", &OGG[..100]),
        ("c.wav", &[]),
        ("d.ogg", b"no sound at all"),
    ] {
        let found = faults(&[(format!("assets/sounds/ambience/{name}").as_str(), bytes)]);
        assert!(
            found.len() == 1 && found[0].contains(name) && found[0].contains("not a readable"),
            "{found:?}"
        );
    }
}
