//! What the character saw happen, as something to animate.

use bevy::prelude::*;

use super::{Sounds, names, sounds, witness::Witness};
use crate::{
    content::{Content, Effect, Look, Rgb, Tone},
    grid::Cell,
    model::*,
    view::memory,
};

pub fn cue_plugin(app: &mut App) {
    app.init_resource::<Cues>()
        .init_resource::<Sounds>()
        // As things looked before anything was learnt from them.
        .add_rule_before(memory::observe, When::event(|_| true), gather)
        .add_rule_before(memory::observe, When::event(|_| true), sounds::gather);
}

/// The cues not yet shown, in order.
#[derive(Resource, Default)]
pub struct Cues(pub Vec<Cue>);

#[derive(Clone, Debug)]
pub enum Cue {
    Swing {
        from: Cell,
        at: Cell,
    },
    /// Something flies along `path` and bursts over `blast`.
    Flight {
        from: Cell,
        path: Vec<Cell>,
        blast: Vec<Cell>,
        look: Look,
    },
    Hurt {
        cell: Cell,
        amount: i32,
        is_player: bool,
    },
    Caption {
        cell: Cell,
        text: String,
        tone: Tone,
    },
    Fall {
        cell: Cell,
        look: Look,
    },
    Halo {
        cell: Cell,
        colour: Rgb,
    },
    Spectacle(Spectacle, Cell, Rgb),
}

/// The moments that the game turns on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spectacle {
    Embrace,
    Burnout,
    Shielding,
    Ghost,
}

impl Cues {
    /// Empties it, and gives the last few. All the wounds on one cell come as one, in the place of the
    /// last, since a pile of numbers cannot be read.
    pub fn take_last(&mut self, most: usize) -> Vec<Cue> {
        let mut kept = Vec::new();
        for cue in self.0.drain(..).rev().take(most) {
            let total = kept.iter_mut().find_map(|later| match (later, &cue) {
                (
                    Cue::Hurt {
                        cell,
                        amount: total,
                        ..
                    },
                    Cue::Hurt {
                        cell: at, amount, ..
                    },
                ) if cell == at => Some((total, *amount)),
                _ => None,
            });
            match total {
                Some((total, amount)) => *total += amount,
                None => kept.push(cue),
            }
        }
        kept.reverse();
        kept
    }
}

fn gather(
    mut events: MessageReader<GameEvent>,
    witness: Witness,
    sight: Res<Sight>,
    mut cues: ResMut<Cues>,
) {
    cues.0.extend(
        events
            .read()
            .flat_map(|event| [spectacle(event, &witness), cue(event, &witness, &sight)])
            .flatten(),
    );
}

fn spectacle(event: &GameEvent, witness: &Witness) -> Option<Cue> {
    let (subject, content) = (event.subject, &*witness.content);
    let glow = || witness.glow(subject);
    let ghostly = || {
        witness
            .recognises(subject)
            .and_then(|(kind, ghost)| Some(names::look_of(content, kind, Some(ghost?)).1))
    };
    let (spectacle, colour) = match event.kind {
        EventKind::Embraced(EmbraceOutcome::Held) => (Spectacle::Embrace, glow()),
        EventKind::Embraced(EmbraceOutcome::Burnout) | EventKind::WasStilled => {
            (Spectacle::Burnout, glow())
        }
        EventKind::WasShielded => (Spectacle::Shielding, glow()),
        // A ghost rises out of sight, so its moment is when it is first seen.
        EventKind::WasSighted => (Spectacle::Ghost, ghostly()?),
        _ => return None,
    };
    witness
        .watches(subject)
        .then(|| Cue::Spectacle(spectacle, witness.cell(subject), colour))
}

fn cue(event: &GameEvent, witness: &Witness, sight: &Sight) -> Option<Cue> {
    use EventKind::*;
    let (subject, content) = (event.subject, &*witness.content);
    let cell = witness.cell(subject);
    let caption = |cell, text: &str, tone| Cue::Caption {
        cell,
        text: text.into(),
        tone,
    };
    let in_view = |cells: &[Cell]| {
        cells
            .iter()
            .copied()
            .filter(|&cell| sight.in_view.has(cell))
            .collect()
    };
    Some(match &event.kind {
        Unleashed(footprint, look) => {
            let path: Vec<_> = in_view(&footprint.path);
            // What comes out of the dark must not give away where it came from.
            let from = match witness.senses(subject) {
                true => footprint.origin,
                false => path.first().copied().unwrap_or(footprint.origin),
            };
            Cue::Flight {
                from,
                path,
                blast: match footprint.bursts() {
                    true => in_view(&footprint.area),
                    false => Vec::new(),
                },
                look: (*look)?,
            }
        }
        Missed(target) if witness.senses(*target) => {
            caption(witness.cell(*target), "miss", Tone::Faint)
        }
        _ if !witness.senses(subject) => return None,
        Swung(at) => Cue::Swing {
            from: cell,
            at: *at,
        },
        Hurt(wound) => Cue::Hurt {
            cell,
            amount: wound.amount,
            is_player: subject == *witness.player,
        },
        _ if !witness.watches(subject) => return None,
        Evaded => caption(cell, "miss", Tone::Faint),
        Healed(amount) => caption(cell, &format!("+{amount}"), Tone::Good),
        GainedStatus(status) => caption(cell, &content[*status].name, Tone::Warning),
        FailedToCast(_) | Embraced(EmbraceOutcome::Failed | EmbraceOutcome::Blocked) => {
            caption(cell, "fails", Tone::Warning)
        }
        Embraced(EmbraceOutcome::Burnout) => caption(cell, "burnt out", Tone::Danger),
        ReachedLevel(level) => caption(cell, &format!("level {level}"), Tone::Good),
        FoundGold { kept, .. } => caption(cell, &format!("+{kept} gold"), Tone::Warning),
        Unwove => caption(cell, "unwoven", Tone::Source),
        WoveGateway(_) | Travelled | ShieldWithstood | BrokeBlock | CleansedSaidin
        | WasRestored | MendedSeal(_) => Cue::Halo {
            cell,
            colour: witness.glow(subject),
        },
        BrokeShield => Cue::Flight {
            from: cell,
            path: Vec::new(),
            blast: in_view(&Vec::from_iter(cell.disc(1))),
            look: spell_with(content, Effect::BreakShield)?,
        },
        WasShielded => caption(cell, "shielded", Tone::Danger),
        ShieldFell => caption(cell, "free", Tone::Source),
        WasStilled => caption(cell, "stilled", Tone::Danger),
        WasLeashed => caption(cell, "leashed", Tone::Danger),
        Blinked | Teleported | WasBeckoned | Pounced | WasSummoned | Illuminated => Cue::Halo {
            cell,
            colour: Rgb::WHITE,
        },
        Died | Vanished => {
            let (kind, ghost) = witness.recognises(subject)?;
            Cue::Fall {
                cell,
                look: names::look_of(content, kind, ghost),
            }
        }
        _ => return None,
    })
}

/// The look of a spell that is not cast like the rest.
fn spell_with(content: &Content, effect: Effect) -> Option<Look> {
    let spell = content
        .spells
        .values()
        .find(|spell| spell.ability.effects.contains(&effect))?;
    Some(spell.ability.look.unwrap_or(spell.icon))
}
