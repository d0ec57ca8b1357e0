//! The ways in which one spell can be cast, and what drawing deep makes of its ability.

use serde::{Deserialize, Serialize};

use super::{Ability, DrawRules, DrawingRules, Effect, Shape, SpellDef};
use crate::content::{Content, Dice, Id};

/// How a spell is cast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CastStyle {
    /// As it is written.
    #[default]
    Plain,
    /// Stronger, at a risk of strain.
    Deep,
    /// Far stronger, at a far greater risk.
    ToTheLimit,
    /// Tied off on a cell, to spring on whoever crosses it.
    Ward,
}

impl CastStyle {
    pub(crate) const DRAWS: [Self; 3] = [Self::Plain, Self::Deep, Self::ToTheLimit];

    pub(crate) fn is_deep(self) -> bool {
        matches!(self, Self::Deep | Self::ToTheLimit)
    }

    /// The next draw, and after the last the first.
    pub(crate) fn deeper(self) -> Self {
        match self {
            Self::Plain | Self::Ward => Self::Deep,
            Self::Deep => Self::ToTheLimit,
            Self::ToTheLimit => Self::Plain,
        }
    }
}

impl DrawingRules {
    /// `None` for a style that draws no deeper than usual.
    pub fn of(&self, style: CastStyle) -> Option<&DrawRules> {
        match style {
            CastStyle::Deep => Some(&self.deep),
            CastStyle::ToTheLimit => Some(&self.limit),
            CastStyle::Plain | CastStyle::Ward => None,
        }
    }
}

/// A spell's ability in each style but the plain one, worked out once on loading.
#[derive(Clone, Debug)]
pub struct Styled {
    deep: Ability,
    limit: Ability,
    ward: Ability,
}

impl SpellDef {
    pub(in crate::content) fn work_out_styles(&mut self, rules: &DrawingRules) {
        let plain = &self.ability;
        // A ward reaches the one cell on which it is laid, past anyone between.
        let ward = Ability {
            shape: Shape::Gaze {
                range: plain.shape.range().unwrap_or(0),
            },
            scales: None,
            ..plain.clone()
        };
        self.styled = Some(Box::new(Styled {
            deep: plain.deepened(&rules.deep),
            limit: plain.deepened(&rules.limit),
            ward,
        }));
    }
}

impl Content {
    /// What a spell does in some style. A deep draw's damage is scaled by its potency, and not here.
    pub(crate) fn weave(&self, spell: Id<SpellDef>, style: CastStyle) -> &Ability {
        match (style, &self[spell].styled) {
            (CastStyle::Deep, Some(it)) => &it.deep,
            (CastStyle::ToTheLimit, Some(it)) => &it.limit,
            (CastStyle::Ward, Some(it)) => &it.ward,
            _ => &self[spell].ability,
        }
    }
}

impl Ability {
    fn deepened(&self, draw: &DrawRules) -> Self {
        let mut shape = self.shape;
        match &mut shape {
            Shape::Caster => {}
            Shape::Missile { range }
            | Shape::Bolt { range }
            | Shape::Beam { range }
            | Shape::Gaze { range }
            | Shape::Cone { range } => *range += draw.range,
            Shape::Ball {
                range,
                radius: spread,
            }
            | Shape::Chain {
                range,
                leaps: spread,
                ..
            } => {
                *range += draw.range;
                *spread += draw.radius;
            }
            Shape::Burst { radius } | Shape::Around { radius } => *radius += draw.range,
        }
        Self {
            shape,
            effects: self.effects.iter().map(|it| it.deepened(draw)).collect(),
            ..self.clone()
        }
    }

    /// What it does when it springs from a ward, at whoever is on that cell.
    pub(crate) fn sprung(&self) -> Self {
        let radius = match self.shape {
            Shape::Ball { radius, .. } => radius,
            _ => 0,
        };
        Self {
            shape: Shape::Around { radius },

            ..self.clone()
        }
    }
}

impl Effect {
    fn deepened(mut self, draw: &DrawRules) -> Self {
        use Effect::*;
        let more = |amount: i32| (amount * draw.strength + 50) / 100;
        if let Inflict { turns: dice, .. }
        | Cloud { turns: dice, .. }
        | Tame { turns: dice, .. }
        | Call { count: dice, .. }
        | Heal(dice)
        | Leech(dice)
        | Refresh(dice)
        | Tire(dice) = &mut self
        {
            let mean = (dice.min() + dice.max()) / 2;
            *dice = Dice::plus(*dice, more(mean) - mean);
        }
        match &mut self {
            Inflict { chance, .. }
            | Lull { chance }
            | Shield { chance }
            | Tame { chance, .. }
            | Polymorph { chance, .. } => *chance += draw.chance,
            Push { cells: amount }
            | Blink { range: amount }
            | PassWall { depth: amount }
            | Undo { turns: amount } => *amount = more(*amount),
            Illuminate(light) => light.radius += draw.range,
            _ => {}
        }
        self
    }
}
