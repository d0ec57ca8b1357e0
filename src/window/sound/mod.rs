//! Playing what the character hears. With no sound device, it is silent and says nothing.

#[cfg(feature = "sound")]
#[cfg_attr(any(windows, target_os = "macos"), path = "cpal_device.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "maudio_device.rs")]
mod device;
mod mixer;
pub mod output;

use std::sync::{Arc, Mutex, mpsc, mpsc::Sender};

use bevy::prelude::*;

use crate::{
    content::Content,
    engine::{
        Run,
        view::{Sounds, ambience},
    },
    widgets::{Frame, Kit, Screen, Settings},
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
    screen: Res<State<Screen>>,
    windows: Query<&Window>,
) {
    let is_wanted = windows.iter().any(|it| it.focused)
        && settings.effects_volume + settings.ambience_volume > 0;
    if std::mem::replace(&mut speakers.is_on, is_wanted) != is_wanted {
        speakers.power.send(is_wanted).ok();
    }
    let Ok(mut mixer) = speakers.mixer.lock() else {
        return;
    };
    mixer.set_volumes(settings.effects_volume, settings.ambience_volume);
    mixer.set_ambience(kit.sound(&ambience(&content, run.floor)));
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
