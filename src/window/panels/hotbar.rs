//! The buttons under the log. Each names its key, and each gamble its odds.

use bevy::prelude::*;

use crate::{
    content::{Order, Slot, Stat, Tone},
    engine::{
        Uid,
        view::{Attack, Card, Knowledge},
    },
    features::{
        casting::ui::spell_slots,
        controls::ui::{
            modes::Controls,
            orders::{HotSlot, Orders},
        },
        embrace::ui::embrace_slot,
        items::ui::{missile_slot, talents::talent_slots},
    },
    widgets::{Choice, GiveOrder, Kit, MainWindow, OnPress, Tip, Type, column, refill, row},
    window::{replay, replay::Viewer},
};

/// The widths of a slot with no icon, and of those that have room for a name and for a whole icon.
const PLAIN_SLOT_WIDTH: f32 = 96.0;
const NAMED_SLOT_WIDTH: f32 = 142.0;
const BRIEF_SLOT_WIDTH: f32 = 76.0;
const WIDEST_SLOT: f32 = 182.0;

#[derive(Component)]
#[require(Shown)]
pub struct Panel;

/// What the panel holds now. It seldom changes, and laying it out is costly.
#[derive(Component, Default, PartialEq)]
pub struct Shown {
    slots: Vec<HotSlot>,
    width: f32,
    buttons: Vec<(Order, &'static str)>,
}

pub fn draw(
    mut commands: Commands,
    panel: Single<(Entity, &mut Shown), Without<Uid>>,
    knowledge: Knowledge,
    kit: Res<Kit>,
    controls: Res<Controls>,
    orders: Res<Orders>,
    viewer: Option<Res<Viewer>>,
    window: MainWindow,
    scale: Res<UiScale>,
) {
    let slots = slots(&knowledge, controls.mode.attack());
    let (size, plain) = (
        &kit.theme.size,
        slots.iter().filter(|it| it.icon.is_none()).count(),
    );
    let room = window.width() / scale.0
        - (size.sidebar + 4 * size.gap) as f32
        - PLAIN_SLOT_WIDTH * plain as f32;
    let width =
        match ((room - 4.0 * slots.len() as f32) / (slots.len() - plain).max(1) as f32).floor() {
            width @ NAMED_SLOT_WIDTH.. => width.min(WIDEST_SLOT),
            width => width.min(BRIEF_SLOT_WIDTH + 16.0),
        };
    let buttons = match viewer {
        Some(viewer) => vec![
            (replay::PAUSE, if viewer.paused { "Play" } else { "Pause" }),
            (replay::STEP, "Step"),
            (replay::FASTER, "Faster"),
            (replay::SLOWER, "Slower"),
            (Order::Cancel, "Quit"),
        ],
        None => orders.buttons(&knowledge),
    };
    let (panel, mut shown) = panel.into_inner();
    let wanted = Shown {
        slots: slots.clone(),
        width,
        buttons: buttons.clone(),
    };
    if !shown.set_if_neq(wanted) {
        return;
    }
    refill(&mut commands, panel, |panel| {
        panel.spawn(row(px(4))).with_children(|row| {
            slots
                .into_iter()
                .for_each(|slot| spawn_slot(row, &kit, slot, width))
        });
        panel
            .spawn(Node {
                flex_wrap: FlexWrap::Wrap,
                row_gap: px(3),
                ..row(px(3))
            })
            .with_children(|row| {
                for (order, label) in buttons {
                    row.spawn((
                        kit.button(order, label),
                        Tip(Card::new(label).line(Tone::Faint, kit.word(order.meaning()))),
                    ));
                }
            });
    });
}

fn slots(knowledge: &Knowledge, aimed: Attack) -> Vec<HotSlot> {
    let first = embrace_slot(knowledge).unwrap_or_else(|| fight_slot(knowledge));
    [first]
        .into_iter()
        .chain(spell_slots(knowledge, aimed))
        .chain(talent_slots(knowledge, aimed))
        .chain(missile_slot(knowledge, aimed))
        .collect()
}

fn fight_slot(knowledge: &Knowledge) -> HotSlot {
    let me = &*knowledge.me;
    let weapon = me.equipment.kind_in(Slot::Weapon);
    let dice = me
        .stats
        .blow
        .as_ref()
        .map(|blow| blow.dice.plus(me.stats[Stat::Damage]))
        .unwrap_or_default();
    HotSlot {
        order: Order::Fight,
        icon: weapon.map(|kind| knowledge.content[kind].look),
        name: "Fight".into(),
        detail: (Tone::Faint, format!("{dice} damage"), dice.to_string()),
        tip: Card::new("Fight").line(Tone::Faint, Order::Fight.meaning()),
        is_ready: false,
    }
}

/// With less room it drops its name, and with less still it halves its icon.
fn spawn_slot(parent: &mut ChildSpawnerCommands, kit: &Kit, slot: HotSlot, width: f32) {
    let HotSlot {
        order,
        icon,
        name,
        detail: (tone, full, brief),
        tip,
        is_ready,
    } = slot;
    let key = kit.keycap(kit.keymap.label(order));
    let node = Node {
        height: px(42),
        padding: UiRect::horizontal(px(3)),
        ..row(px(4))
    };
    let node = match icon {
        Some(_) => Node {
            width: px(width),
            ..node
        },
        None => Node {
            width: px(PLAIN_SLOT_WIDTH),
            ..node
        },
    };
    let surface = kit.surface(node, kit.theme.surface.raised, is_ready);
    let lines = || {
        (
            Node {
                align_items: AlignItems::Start,
                ..column(px(1))
            },
            Pickable::IGNORE,
        )
    };
    let named = |room| {
        (
            lines(),
            children![
                kit.fitted(&name, Type::Body, Tone::Plain, room),
                kit.fitted(&full, Type::Small, tone, room)
            ],
        )
    };
    let brief = |room| kit.fitted(&brief, Type::Small, tone, room);
    let mut button = parent.spawn((surface, OnPress(Choice::of(GiveOrder(order))), Tip(tip)));
    let key_width = kit
        .width_of(&kit.keymap.label(order), Type::SmallBold)
        .max(9.0)
        + 20.0;
    match icon {
        None => button.insert(children![key, named(PLAIN_SLOT_WIDTH - key_width)]),
        Some(icon) if width >= NAMED_SLOT_WIDTH => button.insert(children![
            key,
            kit.icon(icon, 32),
            named(width - key_width - 36.0)
        ]),
        Some(icon) if width >= BRIEF_SLOT_WIDTH => button.insert(children![
            kit.icon(icon, 32),
            (lines(), children![key, brief(width - 44.0)])
        ]),
        Some(icon) => button.with_child((
            lines(),
            children![
                (
                    row(px(2)),
                    Pickable::IGNORE,
                    children![key, kit.icon(icon, 16)]
                ),
                brief(width - 8.0)
            ],
        )),
    };
}
