//! What a form needs, and what it takes.

use bevy::prelude::*;

use crate::{
    content::{Content, FormRules, Opening, Shape, TalentDef},
    engine::*,
    features::awareness::components::Awareness,
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Check, on_action!(Action::UseTalent(..)), check)
        .add_rule(
            Stage::Prepare,
            on_action!(Action::UseTalent(..)),
            spend_stamina,
        );
}

/// The player and what they know to be round them. A refusal must not tell of anything more.
pub struct Stance<'a> {
    pub content: &'a Content,
    pub map: &'a KnownMap,
    pub stats: &'a Stats,
    pub stamina: Stamina,
    pub here: Cell,
    pub is_lit: bool,
    /// Each foe that is fully perceived.
    pub foes: Vec<(Cell, Awareness)>,
}

impl Stance<'_> {
    /// With no aim, what it needs of a target is taken as given.
    pub fn allows(&self, talent: &TalentDef, aim: Option<Cell>) -> Result<(), Refusal> {
        let aim = aim.map(|it| self.struck(talent.ability.shape, it));
        let footing = Footing {
            here: self.here,
            is_lit: self.is_lit,
            is_wall: &|it| self.is_wall(it),
            foes: &self.foes,
        };
        ensure(is_armed_for(talent, self.stats), Refusal::WrongWeapon)?;
        ensure(self.stamina.percent() >= talent.stamina, Refusal::TooTired)?;
        ensure(
            talent.needs.iter().all(|&it| footing.has(it, aim)),
            Refusal::NoOpening,
        )
    }

    fn is_wall(&self, cell: Cell) -> bool {
        self.map.tile(cell).is_some_and(|it| self.content[it].solid)
    }

    /// A missile stops at the first foe, wherever it was aimed.
    fn struck(&self, shape: Shape, aim: Cell) -> Cell {
        let is_foe = |cell| self.foes.iter().any(|it| it.0 == cell);
        let path = matches!(shape, Shape::Missile { .. })
            .then(|| Footprint::trace(shape, self.here, aim, |it| self.is_wall(it), is_foe).path);
        path.into_iter()
            .flatten()
            .find(|&it| is_foe(it))
            .unwrap_or(aim)
    }
}

/// What decides whether a creature has an opening.
pub struct Footing<'a> {
    pub here: Cell,
    pub is_lit: bool,
    pub is_wall: &'a dyn Fn(Cell) -> bool,
    pub foes: &'a [(Cell, Awareness)],
}

impl Footing<'_> {
    pub fn has(&self, opening: Opening, aim: Option<Cell>) -> bool {
        let Self {
            here,
            is_wall,
            foes,
            ..
        } = *self;
        let beside = || foes.iter().filter(|it| it.0.steps_to(here) == 1).count() as i32;
        match opening {
            Opening::Gap(steps) => aim.is_none_or(|it| here.steps_to(it) >= steps),
            Opening::WallBehindTarget => {
                aim.is_none_or(|aim| here.direction_to(aim).is_some_and(|way| is_wall(aim + way)))
            }
            Opening::UnawareTarget => {
                aim.is_none_or(|aim| foes.iter().any(|it| it.0 == aim && it.1.is_unroused()))
            }
            Opening::WallBeside => here.neighbours().any(is_wall),
            Opening::FoesBeside(least) => beside() >= least,
            Opening::NoFoeBeside => beside() == 0,
            Opening::Darkness => !self.is_lit,
        }
    }
}

pub fn is_armed_for(talent: &TalentDef, stats: &Stats) -> bool {
    talent.weapons.is_empty() || talent.weapons.iter().any(|&it| stats.wields(it))
}

/// It rises evenly with each point that a form would leave its user below the safe line.
pub fn overreach_risk(rules: &FormRules, talent: &TalentDef, stamina: Stamina) -> Chance {
    let short = rules.safe_from - (stamina.percent() - talent.stamina).max(0);
    match talent.stamina {
        0 => Chance::NEVER,
        _ => Chance::of(rules.risk_when_empty * short, 100 * rules.safe_from),
    }
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    map: Res<KnownMap>,
    lighting: Res<Lighting>,
    players: Query<(&Position, &Stats, &Stamina), With<Player>>,
    foes: Query<(&Position, &Awareness, &Perceived), Without<Ally>>,
) {
    if let Some((actor, Action::UseTalent(talent, aim))) = acting.get()
        && let Ok((&Position(here), stats, &stamina)) = players.get(actor)
    {
        let foes = foes.iter().filter(|it| it.2.now.is_full());
        let stance = Stance {
            content: &content,
            map: &map,
            stats,
            stamina,
            here,
            is_lit: lighting.lit.has(here),
            foes: foes.map(|(at, &mind, _)| (at.0, mind)).collect(),
        };
        acting.require(stance.allows(&content[talent], aim));
    }
}

fn spend_stamina(
    mut acting: Acting,
    mut impacts: MessageWriter<Impact>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    mut players: Query<&mut Stamina, With<Player>>,
) {
    if let Some((actor, Action::UseTalent(talent, _))) = acting.get()
        && let Ok(mut stamina) = players.get_mut(actor)
    {
        let (rules, talent) = (&content.rules, &content[talent]);
        let (risk, cost) = (
            overreach_risk(&rules.forms, talent, *stamina),
            talent.stamina * Stamina::POINT,
        );
        stamina.exert(cost, &rules.wear);
        if risk.is_possible() && risk.roll(&mut rng.0) {
            acting.report(EventKind::Overreached);
            impacts.write_batch(Impact::each(
                &rules.forms.overreach,
                actor,
                Potency::PLAIN,
                Cause::Ability(actor),
            ));
        }
    }
}
