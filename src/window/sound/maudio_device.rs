//! The system's sound device. Only this part of `maudio` is used, since its engine and sounds can
//! crash from safe code.

use std::{
    fs,
    sync::{Arc, Mutex, mpsc::Receiver},
    thread,
};

use bevy::prelude::*;
use maudio::{
    MaResult,
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::device_builder::{DeviceBuilder, DeviceBuilderOps},
};

use super::mixer::Mixer;

/// On a thread of its own, since a sound server can be slow to answer. `switch` starts and stops it.
pub fn open(mixer: Arc<Mutex<Mixer>>, switch: Receiver<bool>) {
    thread::spawn(move || drive(mixer, &switch).ok());
}

fn drive(mixer: Arc<Mutex<Mixer>>, switch: &Receiver<bool>) -> MaResult<()> {
    let mut backends = vec![Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio];
    // Asked for a card where there is none, ALSA fills the terminal with complaints.
    let mut devices = fs::read_dir("/dev/snd").into_iter().flatten().flatten();
    backends.extend(
        devices
            .any(|it| it.file_name().to_string_lossy().starts_with("pcm"))
            .then_some(Backend::Alsa),
    );
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr44100)
        .period_size_millis(25)
        .with_callback(move |_, out| match mixer.lock() {
            Ok(mut mixer) => mixer.fill(out),
            Err(_) => out.fill(0.0),
        })?;
    for is_on in switch {
        if is_on {
            device.device_start()
        } else {
            device.device_stop()
        }
        .ok();
    }
    Ok(())
}
