//! Sounds, from WAV and Ogg Vorbis files.

use std::{io::Cursor, ops::RangeInclusive, sync::Arc};

use symphonia::core::{errors::Error, formats::TrackType, io::MediaSourceStream};

use super::{Fault, limits::MAX_SOUND_SECONDS};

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
        let unreadable = |error| {
            Fault::new(
                file,
                format!("not a readable WAV or Ogg Vorbis sound: {error}"),
            )
        };
        let no_sound = || unreadable(Error::Unsupported("it has no sound"));
        let mut bytes = bytes.to_vec();
        // Many programs get a WAV file's outer length wrong, so it is read as unknown.
        if let [b'R', b'I', b'F', b'F', rest @ ..] = &mut bytes[..] {
            rest.iter_mut().take(4).for_each(|it| *it = u8::MAX);
        }
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let probe = symphonia::default::get_probe();
        let mut format = probe
            .probe(
                &Default::default(),
                stream,
                Default::default(),
                Default::default(),
            )
            .map_err(unreadable)?;
        let track = format
            .default_track(TrackType::Audio)
            .ok_or_else(no_sound)?;
        let codec = track
            .codec_params
            .as_ref()
            .and_then(|it| it.audio())
            .ok_or_else(no_sound)?;
        let (track, rate) = (track.id, codec.sample_rate.unwrap_or(0));
        if !RATES.contains(&rate) {
            let cause = format!(
                "{rate} samples a second: use {} to {}",
                RATES.start(),
                RATES.end()
            );
            return Err(Fault::new(file, cause));
        }
        let mut decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &Default::default())
            .map_err(unreadable)?;
        // The cast clamps what is too loud, and makes silence of what is no number.
        let mixed = |frame: &[f32]| {
            (Self::FULL * frame.iter().sum::<f32>() / frame.len() as f32).round() as i16
        };
        let (mut samples, mut frames) = (Vec::new(), Vec::new());
        loop {
            let packet = match format.next_packet() {
                Ok(Some(packet)) => packet,
                Ok(None) => break,
                // A file that was written to a pipe does not know its own length.
                Err(Error::IoError(_)) if !samples.is_empty() => break,
                Err(error) => return Err(unreadable(error)),
            };
            if packet.track_id == track {
                let audio = decoder.decode(&packet).map_err(unreadable)?;
                audio.copy_to_vec_interleaved(&mut frames);
                samples.extend(frames.chunks(audio.num_planes().max(1)).map(mixed));
            }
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
