//! Reading WAV and Ogg Vorbis files a little at a time.

use std::{io::Cursor, ops::RangeInclusive, sync::Arc};

use symphonia::core::{
    codecs::audio::AudioDecoder,
    errors::Error,
    formats::{FormatReader, TrackType},
    io::MediaSourceStream,
};

use super::Fault;

const RATES: RangeInclusive<u32> = 4_000..=192_000;

/// A sound file as it is on disk. Music stays so, since minutes of it would take too much memory. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Track(Arc<[u8]>);

pub struct Decoder {
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    has_begun: bool,
    /// Frames a second.
    pub rate: u32,
}

fn unreadable(error: Error) -> String {
    format!("not a readable WAV or Ogg Vorbis sound: {error}")
}

impl Track {
    pub(super) fn new(bytes: &[u8]) -> Self {
        let mut bytes = bytes.to_vec();
        // Many programs get a WAV file's outer length wrong, so it is read as unknown.
        if let [b'R', b'I', b'F', b'F', rest @ ..] = &mut bytes[..] {
            rest.iter_mut().take(4).for_each(|it| *it = u8::MAX);
        }
        Self(bytes.into())
    }

    /// Only its beginning is tried, which keeps loading quick.
    pub(super) fn checked(file: &str, bytes: &[u8]) -> Result<Self, Fault> {
        let track = Self::new(bytes);
        track
            .decoder()
            .and_then(|mut it| it.read(&mut Vec::new()))
            .map_err(|cause| Fault::new(file, cause))?;
        Ok(track)
    }

    /// Whether the two were loaded as one.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn decoder(&self) -> Result<Decoder, String> {
        let no_sound = || unreadable(Error::Unsupported("it has no sound"));
        let stream =
            MediaSourceStream::new(Box::new(Cursor::new(self.0.clone())), Default::default());
        let probe = symphonia::default::get_probe();
        let format = probe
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
            return Err(format!(
                "{rate} samples a second: use {} to {}",
                RATES.start(),
                RATES.end()
            ));
        }
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &Default::default())
            .map_err(unreadable)?;
        Ok(Decoder {
            format,
            decoder,
            track,
            has_begun: false,
            rate,
        })
    }
}

impl Decoder {
    /// Replaces `frames` with the next of them, and returns how many channels each has. `None` at the end.
    pub fn read(&mut self, frames: &mut Vec<f32>) -> Result<Option<usize>, String> {
        loop {
            let packet = match self.format.next_packet() {
                Ok(Some(packet)) => packet,
                Ok(None) => return Ok(None),
                // A file that was written to a pipe does not know its own length.
                Err(Error::IoError(_)) if self.has_begun => return Ok(None),
                Err(error) => return Err(unreadable(error)),
            };
            if packet.track_id == self.track {
                let audio = self.decoder.decode(&packet).map_err(unreadable)?;
                audio.copy_to_vec_interleaved(frames);
                self.has_begun |= !frames.is_empty();
                return Ok(Some(audio.num_planes().max(1)));
            }
        }
    }
}
