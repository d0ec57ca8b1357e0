//! What is heard and from where, and the moments that get a show of their own.

use bevy::prelude::*;
use sourcebound::{
    internals::{
        Clip, Cue, Cues, FloorId, Mixer, Road, Sound, Sounds, Spectacle, ambience, cue_plugin,
    },
    prelude::*,
};

use crate::support::*;

fn staged(fields: &str) -> Game {
    let mut app = GamePlugins::new(CONTENT.clone()).into_app();
    app.add_plugins(cue_plugin);
    Game::in_app(app).scene(fields)
}

fn sounds(fields: &str) -> Vec<(Sound, IVec2)> {
    std::mem::take(&mut staged(fields).world().resource_mut::<Sounds>().0)
}

#[test]
fn blows_spells_the_source_doors_and_death_each_have_a_sound_with_a_file() {
    let heard = sounds(
        r#"map: ["+@a"], creatures: {'a': (kind: "training_dummy")}, player: (level: 27, intelligence: 99, spells: ["magic_dart"]),
        actions: [Open(West), Close(West), Attack(East), Attack(East), Cast("magic_dart", 'a'), Release]"#,
    );
    let dying = sounds(
        r#"map: ["@a"], creatures: {'a': (kind: "trolloc", status: [Hunting])}, player: (hp_percent: 1), actions: [Wait(20)]"#,
    );
    for sound in [
        Sound::DoorOpens,
        Sound::DoorCloses,
        Sound::Hit,
        Sound::Embrace,
        Sound::Spell,
        Sound::Release,
        Sound::Hurt,
        Sound::Death,
    ] {
        assert!(
            heard.iter().chain(&dying).any(|&(it, _)| it == sound),
            "{sound:?}"
        );
    }
    for sound in Sound::all() {
        assert!(
            FILES.assets.sounds[&sound.file()]
                .samples
                .iter()
                .any(|&it| f32::from(it).abs() > 0.1 * Clip::FULL),
            "{sound:?}"
        );
    }
}

#[test]
fn a_heard_monster_sounds_from_its_side_and_an_unperceived_one_not_at_all() {
    for (map, side) in [("a#@##", -2), ("##@#a", 2)] {
        let heard = sounds(&format!(
            r#"map: ["{map}"], creatures: {{'a': (kind: "trolloc")}}, actions: [Wait(20)]"#
        ));
        assert!(
            heard.contains(&(Sound::Heard, IVec2::new(side, 0))),
            "{heard:?}"
        );
    }
    let far = r#"map: ["@####################.+a"], creatures: {'a': (kind: "trolloc", status: [Hunting])}, actions: [Wait(20)]"#;
    assert_eq!(sounds(far), []);
}

#[test]
fn each_region_has_an_ambience_of_its_own() {
    let floors = CONTENT
        .regions
        .iter()
        .map(|(id, it)| (Road(vec![id]), FloorId::Dungeon(it.last_depth)))
        .chain([FloorId::Town, FloorId::Dream(1)].map(|it| (Road::default(), it)));
    let clips: Vec<_> = floors
        .map(|(road, floor)| &FILES.assets.sounds[&ambience(&CONTENT, &road, floor)])
        .collect();
    assert!((0..clips.len()).all(|nth| !clips[..nth].contains(&clips[nth])));
}

/// The last frame of so many seconds.
fn after(mixer: &mut Mixer, seconds: f32) -> Vec2 {
    let mut out = vec![9.0; 2 * (seconds * Mixer::RATE as f32) as usize];
    mixer.fill(&mut out);
    assert!(out.iter().all(|it| it.abs() <= 1.0));
    Vec2::from_slice(&out[out.len() - 2..])
}

fn steady(level: f32) -> Clip {
    Clip {
        samples: vec![(level * Clip::FULL) as i16; 8_000].into(),
        rate: 8_000,
    }
}

#[test]
fn the_mixer_pans_by_side_follows_the_volume_and_plays_a_clip_for_its_length() {
    let level = |from, volume| {
        let mut mixer = Mixer::default();
        mixer.set_volumes(volume, 0);
        mixer.play(&steady(0.1), from);
        let sounding = after(&mut mixer, 0.99);
        assert_eq!(after(&mut mixer, 0.02), Vec2::ZERO);
        sounding
    };
    let (middle, west, east) = (
        level(IVec2::ZERO, 100),
        level(IVec2::new(-3, 0), 100),
        level(IVec2::new(6, 0), 100),
    );
    assert!(middle.abs_diff_eq(Vec2::splat(0.1 / 2f32.sqrt()), 0.001));
    assert!(west.x > 2.0 * west.y && east.x.abs() < 0.001 && east.y > 0.05);
    assert!(level(IVec2::ZERO, 50).abs_diff_eq(middle / 4.0, 0.001));
    assert_eq!(level(IVec2::ZERO, 0), Vec2::ZERO);
}

#[test]
fn ambience_loops_and_fades_and_a_din_does_not_clip() {
    let (mut mixer, hum) = (Mixer::default(), steady(0.1));
    mixer.set_volumes(100, 100);
    mixer.set_ambience(Some(&hum));
    assert!(after(&mut mixer, 0.01).x < 0.01 && after(&mut mixer, 2.5).x > 0.09);
    mixer.set_ambience(Some(&hum));
    assert!(after(&mut mixer, 0.01).x > 0.09);
    mixer.set_ambience(Some(&Clip {
        samples: [].into(),
        rate: 8_000,
    }));
    assert_eq!(after(&mut mixer, 1.0), Vec2::ZERO);
    (0..50).for_each(|_| mixer.play(&steady(1.0), IVec2::ZERO));
    assert!(after(&mut mixer, 0.1).x > 0.9);
}

#[test]
fn embracing_burnout_a_shield_and_a_ghost_are_each_a_spectacle() {
    let shielder = r##"map: ["@.a"], creatures: {'a': (kind: "m", status: [Hunting])}, actions: [Wait(12)],
        monsters: {"m": (name: "m", description: "", look: ("monsters/bat", "#ffffff"), level: 27, health: 9, traits: [Rooted],
        channels: (sex: Female, spells: ["shield"]))}"##;
    for (fields, spectacle) in [
        (r#"map: ["@"], actions: [Embrace]"#, Spectacle::Embrace),
        (
            r#"map: ["@.a"], creatures: {'a': (kind: "training_dummy")}, player: (level: 27, mana: 1, spells: ["fire_storm"]), actions: [Cast("fire_storm"), Cast("fire_storm")]"#,
            Spectacle::Burnout,
        ),
        (shielder, Spectacle::Shielding),
        (
            r#"map: ["@..g"], ghosts: {'g': Hero("aldith")}"#,
            Spectacle::Ghost,
        ),
    ] {
        let shows = |game: &mut Game| {
            game.world()
                .resource::<Cues>()
                .0
                .iter()
                .any(|cue| matches!(*cue, Cue::Spectacle(it, ..) if it == spectacle))
        };
        assert!(staged(fields).count(10, shows) > 0, "{spectacle:?}");
    }
}

#[test]
fn the_wounds_of_one_turn_on_one_cell_show_as_one_number() {
    let hurt = |x, amount| Cue::Hurt {
        cell: Cell::new(x, 0),
        amount,
        is_player: false,
    };
    let shown = Cues(vec![hurt(0, 3), hurt(1, 4), hurt(0, 5)]).take_last(10);
    assert!(matches!(
        shown[..],
        [Cue::Hurt { amount: 4, .. }, Cue::Hurt { amount: 8, .. }]
    ));
}

#[test]
fn a_monster_that_teleports_out_of_perception_is_not_seen_or_heard_landing() {
    let mut game = staged(
        r##"map: ["@.a..............................................."], creatures: {'a': (kind: "m", hp_percent: 10, status: [Hunting])},
        powers: {"p": (name: "go", does: "goes", ability: (shape: Caster, effects: [Teleport]))},
        monsters: {"m": (name: "m", description: "", look: ("monsters/bat", "#ffffff"), level: 1, health: 90,
        modifiers: {Loudness: -1000}, frequency: 100, powers: ["p"])}, actions: [Wait(1)]"##,
    );
    assert!(game.saw(EventKind::Teleported) && game.cell('a').x > 20);
    let world = game.world();
    let is_halo = |it: &Cue| matches!(it, Cue::Halo { .. });
    assert!(!world.resource::<Cues>().0.iter().any(is_halo));
    assert!(
        world
            .resource::<Sounds>()
            .0
            .iter()
            .all(|it| it.0 != Sound::Blink)
    );
}
