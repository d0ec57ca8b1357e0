//! What a monster thinks of the effects that later features add.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect},
    engine::Health,
};

/// What a monster can tell of the foe that it would aim at.
#[derive(Clone, Copy)]
pub struct Victim {
    pub health: Health,
    pub is_player: bool,
    pub can_channel: bool,
    pub is_shielded: bool,
    pub is_held: bool,
}

/// On the scale of `rules.tactics`. It is 0 for an effect that is useless, or another feature's.
type Worth = fn(&Content, Effect, Victim) -> i32;

#[derive(Resource, Default)]
pub struct EffectWorths(Vec<Worth>);

impl EffectWorths {
    pub fn of(&self, content: &Content, effect: Effect, victim: Victim) -> i32 {
        self.0
            .iter()
            .map(|worth| worth(content, effect, victim))
            .sum()
    }
}

pub trait AddEffectWorth {
    fn add_effect_worth(&mut self, worth: Worth) -> &mut Self;
}

impl AddEffectWorth for App {
    fn add_effect_worth(&mut self, worth: Worth) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<EffectWorths>()
            .0
            .push(worth);
        self
    }
}
