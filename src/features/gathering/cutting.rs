//! Cutting a foe's weave while it is being gathered, or a foe's ward.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    content::{Content, Hindrance, Id, Sex, Skill, SpellDef},
    engine::{
        Acting, Action, AddRule, Cause, Chance, Channeler, EventKind, Gathering, Holding, Impact,
        Perceived, PlayRng, Player, Position, Potency, Refusal, Sight, Stage, Stats, Ward, ensure,
        on_action,
    },
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Check, on_action!(Action::Cut(_)), check)
        .add_rule(Stage::Perform, on_action!(Action::Cut(_)), cut);
}

/// The chance of cutting a spell that is woven of this half of the Source.
pub fn cut_chance(content: &Content, cutter: &Stats, spell: Id<SpellDef>, half: Sex) -> Chance {
    let rules = &content.rules.gathering;
    let percent = rules.cut
        + rules.cut_per_spellcasting * cutter.skills.get(Skill::Spellcasting)
        + rules.cut_per_spirit * cutter.skills.get(Skill::Spirit)
        - rules.cut_per_level * content[spell].level
        + if cutter.sex == Some(half) {
            rules.cut_same_half
        } else {
            0
        };
    Chance::percent(percent.min(rules.best_cut).max(rules.worst_cut))
}

#[derive(SystemParam)]
struct Threads<'w, 's> {
    sight: Res<'w, Sight>,
    gatherers: Query<
        'w,
        's,
        (
            Entity,
            &'static Position,
            &'static Perceived,
            &'static Gathering,
            &'static Channeler,
        ),
    >,
    wards: Query<'w, 's, (Entity, &'static Position, &'static Ward)>,
    player_holds: Query<'w, 's, (), (With<Player>, With<Holding>)>,
}

impl Threads<'_, '_> {
    /// The gatherer or the ward that the player can tell is on a cell, with its spell and its half.
    fn at(&self, cell: Cell) -> Option<(Entity, Id<SpellDef>, Sex)> {
        let gathered = self
            .gatherers
            .iter()
            .find(|it| it.1.0 == cell && it.2.now.is_full() && self.sight.in_view.has(cell));
        let tied = || {
            self.wards.iter().find(|it| {
                it.1.0 == cell
                    && it.2.foe.is_some()
                    && self.sight.seen.has(cell)
                    && !self.player_holds.is_empty()
            })
        };
        gathered
            .and_then(|(foe, _, _, gathering, half)| {
                Some((foe, gathering.action.casting()?.0, half.0))
            })
            .or_else(|| tied().map(|(entity, _, ward)| (entity, ward.spell, ward.half)))
    }
}

/// Whether a creature is in a state to cut anything.
pub fn check_cutter(cutter: &Stats) -> Result<(), Refusal> {
    ensure(!cutter.is(Hindrance::Confused), Refusal::TooConfused)
        .and(ensure(!cutter.is(Hindrance::Berserk), Refusal::Berserk))
}

fn check(mut acting: Acting, threads: Threads, cutters: Query<&Stats>) {
    if let Some((actor, Action::Cut(cell))) = acting.get()
        && let Ok(stats) = cutters.get(actor)
    {
        acting.require(check_cutter(stats).and(threads.at(cell).ok_or(Refusal::NothingToCut)));
    }
}

fn cut(
    mut commands: Commands,
    mut acting: Acting,
    mut impacts: MessageWriter<Impact>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    threads: Threads,
    cutters: Query<&Stats>,
) {
    let Some((actor, Action::Cut(cell))) = acting.get() else {
        return;
    };
    let (Some((found, spell, half)), Ok(stats)) = (threads.at(cell), cutters.get(actor)) else {
        return;
    };
    if !cut_chance(&content, stats, spell, half).roll(&mut rng.0) {
        return acting.report(EventKind::FailedToCut);
    }
    acting.report(EventKind::CutWeave);
    if threads.wards.contains(found) {
        return commands.entity(found).despawn();
    }
    commands.entity(found).remove::<Gathering>();
    // It is the maker's own weave that strikes, so there is no resisting it.
    impacts.write_batch(Impact::each(
        &content.rules.gathering.snaps_back,
        found,
        Potency::PLAIN,
        Cause::Ability(found),
    ));
}
