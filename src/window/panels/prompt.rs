//! The strip over the map that says what the keys do just now. Prompts stay out of the log.

use bevy::prelude::*;
use itertools::Itertools;

use crate::{
    content::{CastStyle, Content, Order, Tone, say, text},
    engine::view::{Attack, Knowledge},
    features::{
        abilities::view::attack_name,
        controls::ui::modes::{Controls, Mode},
        embrace::view::strain_odds,
        terrain::view::{facts::describe_foresight, foresee_on_known_floor},
        wards::rules::check_spell,
    },
    play::Playback,
    widgets::{Kit, Type, refill, row},
    window::replay::Viewer,
};

#[derive(Component)]
pub struct Panel;

/// The strip has room for no more of what an aim would do to the ground.
const MOST_CONSEQUENCES: usize = 2;

pub fn node() -> Node {
    Node {
        position_type: PositionType::Absolute,
        top: px(8),
        width: percent(100),
        justify_content: JustifyContent::Center,
        ..default()
    }
}

pub fn draw(
    mut commands: Commands,
    panel: Single<Entity, With<Panel>>,
    knowledge: Knowledge,
    kit: Res<Kit>,
    controls: Res<Controls>,
    viewer: Option<Res<Viewer>>,
    playback: Option<Res<Playback>>,
) {
    let (next, cancel) = (
        (Order::Fight, text!(knowledge, "prompt.next_target")),
        (Order::Cancel, text!(knowledge, "prompt.cancel")),
    );
    let (text, mut buttons) = match (controls.mode, viewer.zip(playback)) {
        (_, Some((viewer, playback))) => (
            replay_status(&knowledge.content, &viewer, &playback),
            vec![],
        ),
        (Mode::Moving, _) => (String::new(), vec![]),
        (Mode::ChoosingDoor, _) => (text!(knowledge, "prompt.which_door").into(), vec![cancel]),
        (Mode::Looking { .. }, _) if controls.gaze.is_marking => (
            text!(knowledge, "prompt.places_to_avoid").into(),
            vec![
                (Order::Confirm, text!(knowledge, "prompt.mark_or_unmark")),
                (Order::Cancel, text!(knowledge, "prompt.done")),
            ],
        ),
        (Mode::Looking { .. }, _) if controls.gaze.is_wide => {
            let buttons = vec![
                (Order::Confirm, text!(knowledge, "prompt.go_there")),
                (Order::Descend, text!(knowledge, "prompt.down")),
                (Order::Ascend, text!(knowledge, "prompt.up")),
                (Order::Find, text!(knowledge, "prompt.find")),
                (Order::Avoid, text!(knowledge, "prompt.avoid")),
                cancel,
            ];
            (text!(knowledge, "prompt.map").into(), buttons)
        }
        (Mode::Looking { cursor }, _) => {
            let is_on_foe = knowledge
                .creatures
                .contact_at(cursor)
                .is_some_and(|contact| contact.foe.is_some());
            let first = if is_on_foe {
                (Order::Recall, text!(knowledge, "prompt.recall"))
            } else {
                (Order::Confirm, text!(knowledge, "prompt.go_there"))
            };
            (
                text!(knowledge, "prompt.looking").into(),
                vec![first, next, cancel],
            )
        }
        (Mode::Aiming { attack, cursor }, _) => {
            let name = match attack {
                Attack::Cast(_, style) if style.is_deep() => format!(
                    "{} · {}",
                    attack_name(&knowledge, attack),
                    strain_odds(&knowledge, style)
                ),
                _ => attack_name(&knowledge, attack),
            };
            let ground = knowledge.ability(attack).into_iter().flat_map(|ability| {
                let footprint = knowledge.footprint(ability.shape, cursor);
                describe_foresight(
                    &knowledge.content,
                    &foresee_on_known_floor(&knowledge, ability, &footprint, 0),
                )
            });
            let with_ground = std::iter::once(name.clone())
                .chain(ground.take(MOST_CONSEQUENCES))
                .join(" · ");
            match knowledge
                .ability(attack)
                .and_then(|ability| ability.shape.range())
            {
                None => (
                    with_ground,
                    vec![(Order::Confirm, text!(knowledge, "prompt.use")), cancel],
                ),
                Some(_)
                    if knowledge.creatures.contact_at(cursor).is_some()
                        && !knowledge.reaches(attack, cursor) =>
                {
                    (
                        say!(knowledge, "prompt.will_not_reach", name),
                        vec![
                            (Order::Confirm, text!(knowledge, "prompt.attack")),
                            next,
                            cancel,
                        ],
                    )
                }
                Some(_) => (
                    with_ground,
                    vec![
                        (Order::Confirm, text!(knowledge, "prompt.attack")),
                        next,
                        cancel,
                    ],
                ),
            }
        }
    };
    if let Mode::Aiming {
        attack: Attack::Cast(spell, style),
        ..
    } = controls.mode
        && !buttons.is_empty()
    {
        let deeper = match style.deeper() {
            CastStyle::Deep => text!(knowledge, "prompt.deep"),
            CastStyle::ToTheLimit => text!(knowledge, "prompt.limit"),
            _ => text!(knowledge, "prompt.plain"),
        };
        let ward = check_spell(&knowledge.content[spell])
            .ok()
            .map(|()| (Order::Ward, text!(knowledge, "prompt.ward")));
        buttons.splice(1..1, [(Order::Deepen, deeper)].into_iter().chain(ward));
    }
    refill(&mut commands, *panel, |panel| {
        if text.is_empty() {
            return;
        }
        let strip = Node {
            padding: UiRect::axes(px(10), px(5)),
            max_width: percent(96),
            ..row(kit.gap())
        };
        panel
            .spawn(kit.surface(strip, kit.theme.surface.panel, true))
            .with_children(|strip| {
                strip.spawn(kit.paragraph(text, Type::Bold, Tone::Plain));
                for (order, label) in buttons {
                    strip.spawn(kit.button(order, label));
                }
            });
    });
}

fn replay_status(content: &Content, viewer: &Viewer, playback: &Playback) -> String {
    let (played, total) = playback.progress();
    let pace = match (played == total, viewer.paused) {
        (true, _) => text!(content, "prompt.end").into(),
        (false, true) => text!(content, "prompt.paused").into(),
        (false, false) => say!(content, "prompt.second", speed = viewer.speed()),
    };
    let lines = [
        Some(say!(
            content,
            "prompt.replay_action_of",
            played,
            total,
            pace
        )),
        playback.notice.clone(),
        playback
            .differs_at
            .map(|turn| say!(content, "prompt.it_has_differed", turn)),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
