//! Adds up whatever is sounding into one stereo stream.

use std::{f32::consts::FRAC_PI_4, sync::Arc};

use bevy::{
    math::{IVec2, Vec2},
    prelude::*,
};

use super::music::Music;
use crate::content::{Clip, Track};

const MOST_VOICES: usize = 12;
/// A sound that began less long ago than this is not begun again on the same side.
const ECHO_SECONDS: f64 = 0.06;
const FADE_SECONDS: f32 = 0.8;
/// How many cells to one side a sound is wholly on that side, and how far off it is half as loud.
const WIDEST: f32 = 6.0;
const HALVING_DISTANCE: f32 = 10.0;

#[derive(Default)]
pub struct Mixer {
    effects: Vec<Voice>,
    ambience: Option<Voice>,
    /// The ambience of the floor just left.
    fading: Option<Voice>,
    effects_gain: f32,
    ambience_gain: f32,
    music: Option<Music>,
    fading_music: Option<Music>,
    music_gain: f32,
}

struct Voice {
    clip: Clip,
    seconds: f64,
    /// Left and right.
    gain: Vec2,
}

impl Voice {
    fn plays(&self, clip: &Clip) -> bool {
        Arc::ptr_eq(&self.clip.samples, &clip.samples)
    }

    fn position(&self) -> f64 {
        self.seconds * f64::from(self.clip.rate)
    }

    fn next(&mut self, loops: bool) -> Vec2 {
        let (samples, position) = (&self.clip.samples, self.position());
        let sample = |index: usize| {
            samples
                .get(if loops {
                    index % samples.len().max(1)
                } else {
                    index
                })
                .map_or(0.0, |&sample| f32::from(sample) / Clip::FULL)
        };
        let (before, after) = (sample(position as usize), sample(position as usize + 1));
        self.seconds += 1.0 / f64::from(Mixer::RATE);
        self.gain * (before + (after - before) * position.fract() as f32)
    }
}

impl Mixer {
    /// Frames a second.
    pub const RATE: u32 = 44_100;

    /// In percent. The ear hears in ratios, so the gain is the square.
    pub fn set_volumes(&mut self, effects: i32, ambience: i32) {
        [self.effects_gain, self.ambience_gain] =
            [effects, ambience].map(|it| (it as f32 / 100.0).powi(2));
    }

    /// Plays a clip once, from so many cells east and south of the listener.
    pub fn play(&mut self, clip: &Clip, from: IVec2) {
        let side = (from.x as f32 / WIDEST).clamp(-1.0, 1.0);
        let gain = Vec2::from_angle((1.0 + side) * FRAC_PI_4)
            / (1.0 + from.as_vec2().length() / HALVING_DISTANCE);
        let is_echo = |it: &Voice| {
            it.plays(clip)
                && it.seconds < ECHO_SECONDS
                && (it.gain.x > it.gain.y) == (gain.x > gain.y)
        };
        if !self.effects.iter().any(is_echo) {
            self.effects
                .drain(..(self.effects.len() + 1).saturating_sub(MOST_VOICES));
            self.effects.push(Voice {
                clip: clip.clone(),
                seconds: 0.0,
                gain,
            });
        }
    }

    pub fn drop_effects(&mut self) {
        self.effects.clear();
    }

    /// Fades to this loop, unless it is the one playing.
    pub fn set_ambience(&mut self, clip: Option<&Clip>) {
        match (&self.ambience, clip) {
            (None, None) => {}
            (Some(playing), Some(clip)) if playing.plays(clip) => {}
            _ => {
                let new = clip.map(|clip| Voice {
                    clip: clip.clone(),
                    seconds: 0.0,
                    gain: Vec2::ZERO,
                });
                self.fading = std::mem::replace(&mut self.ambience, new);
            }
        }
    }

    /// Fades to this piece, unless it is the one playing. The volume is in percent.
    pub fn set_music(&mut self, track: Option<&Track>, volume: i32) {
        self.music_gain = (volume as f32 / 100.0).powi(2);
        match (&self.music, track.filter(|_| volume > 0)) {
            (None, None) => {}
            (Some(playing), Some(track)) if playing.track.is(track) => {}
            (_, track) => {
                self.fading_music = std::mem::replace(&mut self.music, track.map(Music::new))
            }
        }
    }

    /// Writes the next frames, left then right.
    pub fn fill(&mut self, out: &mut [f32]) {
        let fade = 1.0 / (FADE_SECONDS * Self::RATE as f32);
        for frame in out.as_chunks_mut().0 {
            let mut sum = self
                .effects
                .iter_mut()
                .map(|voice| voice.next(false))
                .sum::<Vec2>()
                * self.effects_gain;
            for (voice, step) in [(&mut self.ambience, fade), (&mut self.fading, -fade)] {
                if let Some(voice) = voice {
                    voice.gain = (voice.gain + step).clamp(Vec2::ZERO, Vec2::ONE);
                    sum += voice.next(true) * self.ambience_gain;
                }
            }
            for (music, step) in [(&mut self.music, fade), (&mut self.fading_music, -fade)] {
                if let Some(music) = music {
                    music.gain = (music.gain + step).clamp(0.0, 1.0);
                    sum += music.next() * self.music_gain;
                }
            }
            // Many loud things at once level off, and do not crackle.
            *frame = sum.to_array().map(f32::tanh);
        }
        self.effects
            .retain(|voice| voice.position() < voice.clip.samples.len() as f64);
        self.fading.take_if(|voice| voice.gain == Vec2::ZERO);
        self.fading_music.take_if(|it| it.gain == 0.0);
    }
}
