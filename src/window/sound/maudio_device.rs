//! The sound device where there is PulseAudio or ALSA. Only this part of `maudio` is used, since its
//! engine and sounds can crash from safe code.

use std::{fs, sync::mpsc, thread};

use maudio::{
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::device_builder::{DeviceBuilder, DeviceBuilderOps},
};

use super::output::Feed;

/// It plays until it is dropped. It has a thread of its own, since closing it waits for ever if its server has died.
pub fn open(feed: Feed) -> Option<impl Sized> {
    let (handle, dropped) = mpsc::channel::<()>();
    let play = move || {
        if let Some(_device) = start(feed) {
            dropped.recv().ok();
        }
    };
    thread::Builder::new().spawn(play).ok().map(|_| handle)
}

fn start(feed: Feed) -> Option<impl Sized> {
    let mut backends = vec![Backend::PulseAudio];
    // Asked for a card where there is none, ALSA fills the terminal with complaints.
    let mut devices = fs::read_dir("/dev/snd").into_iter().flatten().flatten();
    backends.extend(
        devices
            .any(|it| it.file_name().to_string_lossy().starts_with("pcm"))
            .then_some(Backend::Alsa),
    );
    let context = ContextBuilder::new()
        .preferred_backends(backends)
        .build()
        .ok()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr44100)
        .period_size_millis(25)
        .with_callback(move |_, out| feed.fill(out))
        .ok()?;
    device.device_start().ok()?;
    // They are dropped in this order.
    Some((device, context))
}
