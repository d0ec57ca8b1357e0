//! Sounds, as WAV files hold them.

use std::{ops::RangeInclusive, sync::Arc};

use hound::{SampleFormat, WavReader};

use super::Fault;

const RATES: RangeInclusive<u32> = 4_000..=192_000;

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
        let unreadable = |error| Fault::new(file, format!("not a readable PCM WAV: {error}"));
        let reader = WavReader::new(bytes).map_err(unreadable)?;
        let spec = reader.spec();
        if !RATES.contains(&spec.sample_rate) {
            let cause = format!(
                "{} samples a second: use {} to {}",
                spec.sample_rate,
                RATES.start(),
                RATES.end()
            );
            return Err(Fault::new(file, cause));
        }
        let full_scale = 2f32.powi(i32::from(spec.bits_per_sample) - 1);
        let samples: Result<Vec<f32>, _> = match spec.sample_format {
            SampleFormat::Float => reader.into_samples().collect(),
            SampleFormat::Int => reader
                .into_samples()
                .map(|it| it.map(|it: i32| it as f32 / full_scale))
                .collect(),
        };
        // The cast clamps what is too loud, and makes silence of what is no number.
        let mixed = |frame: &[f32]| {
            (Self::FULL * frame.iter().sum::<f32>() / frame.len() as f32).round() as i16
        };
        let samples = samples
            .map_err(unreadable)?
            .chunks(spec.channels.max(1).into())
            .map(mixed)
            .collect();
        Ok(Self {
            samples,
            rate: spec.sample_rate,
        })
    }
}
