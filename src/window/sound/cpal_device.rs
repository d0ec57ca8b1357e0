//! The sound device on Windows and macOS.

use cpal::{
    BufferSize, ErrorKind, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::{Mixer, output::Feed};

/// It plays until it is dropped.
pub fn open(feed: Feed) -> Option<impl Sized> {
    let config = StreamConfig {
        channels: 2,
        sample_rate: Mixer::RATE,
        buffer_size: BufferSize::Default,
    };
    let device = cpal::default_host().default_output_device()?;
    let watcher = feed.clone();
    let on_error = move |error: cpal::Error| {
        if matches!(
            error.kind(),
            ErrorKind::StreamInvalidated | ErrorKind::DeviceNotAvailable
        ) {
            watcher.ask_to_reopen();
        }
    };
    let stream = device
        .build_output_stream(config, move |out, _| feed.fill(out), on_error, None)
        .ok()?;
    stream.play().ok()?;
    Some(stream)
}
