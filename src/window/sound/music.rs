//! Playing a piece of music round and round, decoding it as it goes.

use std::collections::VecDeque;

use bevy::math::Vec2;

use super::Mixer;
use crate::content::{Decoder, Track};

pub struct Music {
    pub track: Track,
    /// From 0 to 1, as it fades in or out.
    pub gain: f32,
    /// `None` once the file has turned out to be damaged or empty.
    decoder: Option<Decoder>,
    ahead: VecDeque<Vec2>,
    /// How far it is from the first of those to the second.
    between: f32,
}

impl Music {
    pub fn new(track: &Track) -> Self {
        Self {
            track: track.clone(),
            gain: 0.0,
            decoder: track.decoder().ok(),
            ahead: VecDeque::new(),
            between: 0.0,
        }
    }

    /// Left and right.
    pub fn next(&mut self) -> Vec2 {
        self.frame().unwrap_or_else(|| {
            self.decoder = None;
            Vec2::ZERO
        }) * self.gain
    }

    fn frame(&mut self) -> Option<Vec2> {
        let (passed, mut has_restarted) = (self.between as usize, false);
        while self.ahead.len() < passed + 2 {
            let mut frames = Vec::new();
            match self.decoder.as_mut()?.read(&mut frames).ok()? {
                Some(channels) => self.ahead.extend(
                    frames
                        .chunks(channels)
                        .map(|it| Vec2::new(it[0], *it.get(1).unwrap_or(&it[0])))
                        .filter(|it| it.is_finite()),
                ),
                None if std::mem::replace(&mut has_restarted, true) => return None,
                None => self.decoder = self.track.decoder().ok(),
            }
        }
        self.ahead.drain(..passed);
        let part = self.between.fract();
        self.between = part + self.decoder.as_ref()?.rate as f32 / Mixer::RATE as f32;
        Some(self.ahead[0].lerp(self.ahead[1], part))
    }
}
