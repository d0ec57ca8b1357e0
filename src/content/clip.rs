//! Sounds, from WAV and Ogg Vorbis files.

use std::sync::Arc;

use super::{Fault, Track, limits::MAX_SOUND_SECONDS};

/// One channel of samples. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub samples: Arc<[i16]>,
    /// Samples a second.
    pub rate: u32,
}

impl Clip {
    /// The loudest sample.
    pub const FULL: f32 = i16::MAX as f32;

    /// Several channels are mixed down to one, since the game decides which side a sound comes from.
    pub(super) fn decode(file: &str, bytes: &[u8]) -> Result<Self, Fault> {
        let fault = |cause| Fault::new(file, cause);
        let mut decoder = Track::new(bytes).decoder().map_err(fault)?;
        let rate = decoder.rate;
        // The cast clamps what is too loud, and makes silence of what is no number.
        let mixed = |frame: &[f32]| {
            (Self::FULL * frame.iter().sum::<f32>() / frame.len() as f32).round() as i16
        };
        let (mut samples, mut frames) = (Vec::new(), Vec::new());
        while let Some(channels) = decoder.read(&mut frames).map_err(fault)? {
            samples.extend(frames.chunks(channels).map(mixed));
            if samples.len() > (MAX_SOUND_SECONDS * rate) as usize {
                return Err(Fault::new(
                    file,
                    format!("longer than the limit of {MAX_SOUND_SECONDS} seconds"),
                ));
            }
        }
        Ok(Self {
            samples: samples.into(),
            rate,
        })
    }
}
