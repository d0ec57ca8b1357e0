//! The buttons under the log. Each names its key, and each gamble its odds.

use bevy::prelude::*;

use super::log::line_height;
use crate::{
    content::{Order, Slot, Stat, Tone, say, text},
    engine::{
        Uid,
        view::{Attack, Card, Knowledge},
    },
    features::controls::ui::{
        modes::Controls,
        orders::{ButtonGroup, HotSlot, Orders, SlotGroup},
    },
    widgets::{Choice, GiveOrder, Kit, MainWindow, OnPress, Tip, Type, column, refill, row},
    window::{replay, replay::Viewer},
};

/// What the log leaves free, for the buttons that come and go.
pub const PASSING_WIDTH: f32 = 84.0;
const ICON_SIDE: i32 = 32;
const GAP: f32 = 4.0;
/// What a slot's border, padding and key cap add to the width of its words and its icon.
const FRAME: f32 = 8.0;
const KEY_CAP: f32 = 8.0;
const NARROWEST_KEY: f32 = 9.0;

#[derive(Component)]
#[require(Shown)]
pub struct Panel;

/// What the panel holds now. It seldom changes, and laying it out is costly.
#[derive(Component, Default, PartialEq)]
pub struct Shown {
    slots: Vec<HotSlot>,
    is_brief: bool,
    buttons: Vec<(ButtonGroup, Order, &'static str)>,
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
    let slots = slots(&knowledge, &orders, controls.mode.attack());
    let room = window.width() / scale.0 - (kit.theme.size.sidebar + 4 * kit.theme.size.gap) as f32;
    let is_brief = slots
        .iter()
        .map(|it| full_width(&kit, it) + GAP)
        .sum::<f32>()
        > room;
    let buttons = match viewer {
        Some(viewer) => [
            (
                replay::PAUSE,
                if viewer.paused {
                    text!(knowledge, "hotbar.play")
                } else {
                    text!(knowledge, "hotbar.pause")
                },
            ),
            (replay::STEP, text!(knowledge, "hotbar.step")),
            (replay::FASTER, text!(knowledge, "hotbar.faster")),
            (replay::SLOWER, text!(knowledge, "hotbar.slower")),
            (Order::Cancel, text!(knowledge, "hotbar.quit")),
        ]
        .map(|(order, label)| (ButtonGroup::Routine, order, label))
        .into(),
        None => orders.buttons(&knowledge),
    };
    let (panel, mut shown) = panel.into_inner();
    let wanted = Shown {
        slots: slots.clone(),
        is_brief,
        buttons: buttons.clone(),
    };
    if !shown.set_if_neq(wanted) {
        return;
    }
    refill(&mut commands, panel, |panel| {
        panel
            .spawn(Node {
                flex_wrap: FlexWrap::Wrap,
                row_gap: px(GAP),
                ..row(px(GAP))
            })
            .with_children(|row| {
                slots
                    .into_iter()
                    .for_each(|slot| spawn_slot(row, &kit, slot, is_brief))
            });
        let lasting = Node {
            flex_wrap: FlexWrap::Wrap,
            row_gap: px(3),
            ..row(px(3))
        };
        // In the room that the log leaves at its side. Too many for that spread over it.
        let passing = Node {
            position_type: PositionType::Absolute,
            right: px(0),
            bottom: percent(100),
            height: px(kit.theme.size.log_lines * line_height(&kit) + kit.theme.size.gap),
            flex_wrap: FlexWrap::WrapReverse,
            align_items: AlignItems::Start,
            column_gap: px(3),
            ..column(px(2))
        };
        for (node, comes_and_goes) in [(lasting, false), (passing, true)] {
            panel.spawn(node).with_children(|row| {
                for &(_, order, label) in buttons
                    .iter()
                    .filter(|it| it.0.comes_and_goes() == comes_and_goes)
                {
                    row.spawn((
                        kit.button(order, label),
                        Tip(Card::new(label)
                            .line(Tone::Faint, kit.word(order.meaning(knowledge.language())))),
                    ));
                }
            });
        }
    });
}

fn slots(knowledge: &Knowledge, orders: &Orders, aimed: Attack) -> Vec<HotSlot> {
    let [mut first, numbered, last] = [SlotGroup::First, SlotGroup::Numbered, SlotGroup::Last]
        .map(|it| orders.slots(it, knowledge, aimed));
    if first.is_empty() {
        first.push(fight_slot(knowledge));
    }
    [first, numbered, last].concat()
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
        name: text!(knowledge, "hotbar.fight").into(),
        detail: (
            Tone::Faint,
            say!(knowledge, "hotbar.damage", dice),
            dice.to_string(),
        ),
        tip: Card::new(text!(knowledge, "hotbar.fight"))
            .line(Tone::Faint, Order::Fight.meaning(knowledge.language())),
        is_ready: false,
    }
}

/// How wide a slot is with its name.
fn full_width(kit: &Kit, slot: &HotSlot) -> f32 {
    let key = kit
        .width_of(&kit.keymap.label(slot.order), Type::SmallBold)
        .max(NARROWEST_KEY)
        + KEY_CAP;
    let words = kit
        .width_of(&slot.name, Type::Body)
        .max(kit.width_of(&slot.detail.1, Type::Small));
    let icon = slot.icon.map_or(0.0, |_| ICON_SIDE as f32 + GAP);
    (FRAME + key + GAP + icon + words).ceil() + 2.0
}

/// It is as wide as its words, so none is ever cut short. A brief one lets its icon stand for its name.
fn spawn_slot(parent: &mut ChildSpawnerCommands, kit: &Kit, slot: HotSlot, is_brief: bool) {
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
        flex_shrink: 0.0,
        ..row(px(GAP))
    };
    let lines = (
        Node {
            align_items: AlignItems::Start,
            ..column(px(1))
        },
        Pickable::IGNORE,
    );
    let mut button = parent.spawn((
        kit.surface(node, kit.theme.surface.raised, is_ready),
        OnPress(Choice::of(GiveOrder(order))),
        Tip(tip),
    ));
    let named = children![
        kit.label(name, Type::Body, Tone::Plain),
        kit.label(full, Type::Small, tone)
    ];
    match icon {
        None => button.insert(children![key, (lines, named)]),
        Some(icon) if is_brief => button.insert(children![
            kit.icon(icon, ICON_SIDE),
            (lines, children![key, kit.label(brief, Type::Small, tone)])
        ]),
        Some(icon) => button.insert(children![key, kit.icon(icon, ICON_SIDE), (lines, named)]),
    };
}
