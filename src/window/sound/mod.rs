//! Playing what the character hears. With no sound device, it is silent and says nothing.

#[cfg(feature = "sound")]
#[cfg_attr(any(windows, target_os = "macos"), path = "cpal_device.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "maudio_device.rs")]
mod device;
mod mixer;
mod music;
pub mod output;

use std::sync::{Arc, Mutex, mpsc, mpsc::Sender};

use bevy::prelude::*;

use crate::{
    content::Content,
    engine::{
        Run,
        view::{Knowledge, Sounds, ambience, place_name},
    },
    features::bosses::view::BossSighting,
    widgets::{Frame, Kit, RunMoved, Screen, Settings},
};

pub use mixer::Mixer;

pub fn plugin(app: &mut App) {
    let (feed, (power, switch)) = (output::Feed::default(), mpsc::channel());
    let mixer = Arc::clone(&feed.mixer);
    // On a thread of its own, since a sound server can be slow to answer.
    #[cfg(feature = "sound")]
    std::thread::spawn(move || {
        output::keep_open(
            &feed,
            &switch,
            std::time::Duration::from_secs(3),
            device::open,
        )
    });
    #[cfg(not(feature = "sound"))]
    drop(switch);
    app.insert_resource(Speakers {
        mixer,
        power,
        is_on: false,
    })
    .add_systems(Update, play.in_set(Frame::Animate));
}

/// Needs no device, so it goes with the rest of the interface.
pub fn music_plugin(app: &mut App) {
    let has_moved = resource_changed::<RunMoved>.or_eager(state_changed::<Screen>);
    app.init_resource::<WantedMusic>()
        .add_systems(Update, choose_music.in_set(Frame::Draw).run_if(has_moved));
}

/// The names of the pieces that would suit. The first that there is a file for is played.
#[derive(Resource, Default)]
pub struct WantedMusic(pub Vec<String>);

fn choose_music(
    mut wanted: ResMut<WantedMusic>,
    mut boss: Local<Option<BossSighting>>,
    knowledge: Knowledge,
    screen: Res<State<Screen>>,
) {
    *boss = BossSighting::update(*boss, &knowledge);
    wanted.0 = match screen.get() {
        Screen::Title => vec!["title".into()],
        Screen::Playing => {
            let of_boss = boss.iter().flat_map(|it| [it.phase.kind.as_str(), "boss"]);
            of_boss
                .chain([place_name(
                    &knowledge.content,
                    &knowledge.run.road,
                    knowledge.run.floor,
                )])
                .map(str::to_owned)
                .collect()
        }
    };
}

#[derive(Resource)]
struct Speakers {
    mixer: Arc<Mutex<Mixer>>,
    /// Opens and closes the device, which costs time even while it plays silence.
    power: Sender<bool>,
    is_on: bool,
}

fn play(
    mut speakers: ResMut<Speakers>,
    mut sounds: ResMut<Sounds>,
    kit: Res<Kit>,
    settings: Res<Settings>,
    content: Res<Content>,
    run: Res<Run>,
    music: Res<WantedMusic>,
    screen: Res<State<Screen>>,
    windows: Query<&Window>,
) {
    let is_wanted = windows.iter().any(|it| it.focused)
        && settings.effects_volume + settings.ambience_volume + settings.music_volume > 0;
    if std::mem::replace(&mut speakers.is_on, is_wanted) != is_wanted {
        speakers.power.send(is_wanted).ok();
    }
    let Ok(mut mixer) = speakers.mixer.lock() else {
        return;
    };
    mixer.set_volumes(settings.effects_volume, settings.ambience_volume);
    mixer.set_ambience(kit.sound(&ambience(&content, &run.road, run.floor)));
    mixer.set_music(
        music.0.iter().find_map(|it| kit.music(it)),
        settings.music_volume,
    );
    for (sound, from) in sounds
        .0
        .drain(..)
        .filter(|_| is_wanted && *screen == Screen::Playing)
    {
        if let Some(clip) = kit.sound(&sound.file()) {
            mixer.play(clip, from);
        }
    }
}
