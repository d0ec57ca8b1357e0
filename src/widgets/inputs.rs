//! Keys and clicks go into one queue, to be handled one at a time, each in the light of the last.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

use super::{Awake, Choice, KeyPress, Kit};
use crate::content::Order;

/// After a new danger or a question, keys that step or wait count again only once they have paused this long.
const PAUSE: Duration = Duration::from_millis(300);

#[derive(Clone)]
pub enum Input {
    Key(KeyPress),
    Choose(Choice),
}

#[derive(Resource, Default)]
pub struct Inputs {
    queue: VecDeque<Input>,
    /// Set at a new danger: a key that is being held must be let go before it counts again.
    ignores_repeats: bool,
    /// Set then too: how long it has been since a key of the burst that ran into it.
    lull: Option<Duration>,
}

impl Inputs {
    pub fn push(&mut self, input: Input) {
        if let Input::Key(key) = &input {
            if key.is_repeat && (self.ignores_repeats || !self.queue.is_empty()) {
                return;
            }
            self.ignores_repeats = false;
        }
        self.queue.push_back(input);
    }

    pub fn pop(&mut self) -> Option<Input> {
        self.queue.pop_front()
    }

    /// Forgets everything typed ahead.
    pub fn drop_pending(&mut self) {
        self.queue.clear();
        self.ignores_repeats = true;
    }

    /// As that, and the rest of a burst that is still on its way.
    pub fn take_fright(&mut self) {
        self.drop_pending();
        self.lull = Some(Duration::ZERO);
    }
}

/// Drops the keys of a burst until it pauses. A slow frame is no pause, since keys come with it.
pub fn sit_out_burst(
    mut inputs: ResMut<Inputs>,
    mut awake: ResMut<Awake>,
    kit: Res<Kit>,
    time: Res<Time<Real>>,
) {
    let Some(lull) = inputs.lull else { return };
    let is_of_burst = |input: &Input| matches!(input, Input::Key(key) if matches!(key.order(&kit.keymap), Some(Order::Go(_) | Order::Wait | Order::Rest | Order::Explore)));
    let stale = inputs.queue.iter().take_while(|it| is_of_burst(it)).count();
    inputs.queue.drain(..stale);
    // Any other key or click is a fresh decision.
    inputs.lull = Some(if stale > 0 {
        Duration::ZERO
    } else {
        lull + time.delta()
    })
    .filter(|&it| it < PAUSE && inputs.queue.is_empty());
    awake.stay();
}
