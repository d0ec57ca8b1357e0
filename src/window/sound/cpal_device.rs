//! The sound device on Windows and macOS.

use cpal::{
    BufferSize, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::{Mixer, output::Feed};

/// It plays until it is dropped, and follows the system's default device.
pub fn open(feed: Feed) -> Option<impl Sized> {
    let config = StreamConfig {
        channels: 2,
        sample_rate: Mixer::RATE,
        buffer_size: BufferSize::Default,
    };
    let device = cpal::default_host().default_output_device()?;
    // An error that ends the stream shows in its asking for no more sound.
    let stream = device
        .build_output_stream(config, move |out, _| feed.fill(out), drop, None)
        .ok()?;
    stream.play().ok()?;
    Some(stream)
}
