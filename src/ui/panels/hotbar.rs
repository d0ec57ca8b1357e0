//! The buttons under the log. Each names its key, and each gamble its odds.

use bevy::prelude::*;

use super::refill;
use crate::{
    content::{Look, Order, Slot, Stairs, Stat, Tone},
    model::{Action, GameMode, Refusal},
    rules::doors,
    ui::{
        MainWindow,
        input::{Choice, Controls},
        kit::{Kit, OnPress, Tip, Type, column, row},
        replay::{self, Viewer},
    },
    view::{
        Attack, Knowledge,
        describe::{self, Card},
        stamina_card,
    },
};

/// The widths of a slot with no icon, and of those that have room for a name and for a whole icon.
const PLAIN_SLOT_WIDTH: f32 = 96.0;
const NAMED_SLOT_WIDTH: f32 = 142.0;
const BRIEF_SLOT_WIDTH: f32 = 76.0;
const WIDEST_SLOT: f32 = 182.0;
const MOST_SPELLS: usize = 9;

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

/// A large button.
#[derive(Clone, PartialEq)]
struct HotSlot {
    order: Order,
    icon: Option<Look>,
    name: String,
    /// What it costs and its odds, in full and in brief.
    detail: (Tone, String, String),
    tip: Card,
    is_ready: bool,
}

pub fn draw(
    mut commands: Commands,
    panel: Single<(Entity, &mut Shown)>,
    knowledge: Knowledge,
    kit: Res<Kit>,
    controls: Res<Controls>,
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
        None => buttons(&knowledge),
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

fn buttons(knowledge: &Knowledge) -> Vec<(Order, &'static str)> {
    let light = if knowledge.me.equipment.light_covered {
        "Uncover"
    } else {
        "Cover"
    };
    let is_at_gateway = knowledge.can_step_through();
    let to_shut = knowledge.doors_to_shut();
    let shut = if matches!(to_shut[..], [Action::Lock(_)]) {
        "Lock"
    } else {
        "Shut"
    };
    let has_spike = doors::find_spike(&knowledge.content, knowledge.me.pack).is_some();
    let knows_stairs = knowledge
        .map
        .tiles()
        .any(|(_, tile)| knowledge.content[tile].leads(Stairs::Down));
    [
        (true, Order::Explore, "Explore"),
        (true, Order::Rest, "Rest"),
        (true, Order::CoverLight, light),
        (true, Order::Pack, "Pack"),
        (
            !knowledge.me.stats.spells.is_empty(),
            Order::Spells,
            "Spells",
        ),
        (
            !knowledge.talents_and_devices().is_empty(),
            Order::Talents,
            "Talents",
        ),
        (!knowledge.companions().is_empty(), Order::Bid, "Orders"),
        (knowledge.me.dreaming.is_some(), Order::Ascend, "Wake"),
        (is_at_gateway, Order::Descend, "Step through"),
        (
            knowledge
                .spells_on_offer()
                .into_iter()
                .any(|spell| knowledge.student().verdict(spell).is_ok()),
            Order::Memorise,
            "Learn",
        ),
        (knowledge.altar_underfoot().is_some(), Order::Pray, "Pray"),
        (true, Order::Look, "Look"),
        (true, Order::Find, "Find"),
        (knowledge.me.training.by_hand, Order::Skills, "Skills"),
        (
            !knowledge.me.journal.quests.is_empty(),
            Order::Journal,
            "Journal",
        ),
        (
            knowledge.run.mode == GameMode::Sandbox,
            Order::Sandbox,
            "Sandbox",
        ),
        (true, Order::Help, "Help"),
        (true, Order::Cancel, "Menu"),
        (
            knowledge.stairs_underfoot() == Some(Stairs::Up),
            Order::Ascend,
            "Up",
        ),
        (knows_stairs && !is_at_gateway, Order::Descend, "Down"),
        (
            knowledge.map.items_at(knowledge.here()).next().is_some(),
            Order::PickUp,
            "Take",
        ),
        (!to_shut.is_empty(), Order::CloseDoor, shut),
        (
            has_spike && !knowledge.doors_to_bar().is_empty(),
            Order::BarDoor,
            "Bar",
        ),
    ]
    .into_iter()
    .filter_map(|(applies, order, label)| applies.then_some((order, label)))
    .collect()
}

fn slots(knowledge: &Knowledge, aimed: Attack) -> Vec<HotSlot> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let spell_slot = |(&spell, number)| {
        let (definition, cost) = (&content[spell], describe::spell_cost(knowledge, spell));
        let brief = cost.rsplit(" · ").next().unwrap_or_default().to_owned();
        let overdraws = me
            .holding
            .is_some_and(|holding| holding.mana < definition.level);
        let tone = if overdraws { Tone::Danger } else { Tone::Faint };
        HotSlot {
            order: Order::Spell(number),
            icon: Some(definition.icon),
            name: definition.name.clone(),
            detail: (tone, cost, brief),
            tip: describe::spell(knowledge, spell),
            is_ready: aimed == Attack::Cast(spell),
        }
    };
    let spells = me
        .stats
        .spells
        .iter()
        .zip(1..)
        .take(MOST_SPELLS)
        .map(spell_slot);
    let fight = knowledge.reach().is_none().then(|| fight_slot(knowledge));
    embrace_slot(knowledge)
        .into_iter()
        .chain(fight)
        .chain(spells)
        .chain(missile_slot(knowledge, aimed))
        .collect()
}

fn embrace_slot(knowledge: &Knowledge) -> Option<HotSlot> {
    knowledge.reach()?;
    let (name, tone, detail) = match (knowledge.me.holding, knowledge.embrace_odds()) {
        (Some(_), _) => ("Release", Tone::Source, "holding".to_owned()),
        (None, Ok(odds)) if odds.of_burnout().is_possible() => {
            ("Embrace", Tone::Danger, odds.of_holding().to_string())
        }
        (None, Ok(odds)) => ("Embrace", Tone::Faint, odds.of_holding().to_string()),
        (None, Err(Refusal::Shielded)) if let Some(chance) = knowledge.chance_to_break() => {
            ("Break", Tone::Danger, chance.to_string())
        }
        (None, Err(_)) => ("Embrace", Tone::Danger, "cannot".to_owned()),
    };
    let (detail, tip) = ((tone, detail.clone(), detail), stamina_card(knowledge));
    Some(HotSlot {
        order: Order::Embrace,
        icon: None,
        name: name.into(),
        detail,
        tip,
        is_ready: false,
    })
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

fn missile_slot(knowledge: &Knowledge, aimed: Attack) -> Option<HotSlot> {
    let attack = knowledge.ranged_attack().ok()?;
    let stack = knowledge.missiles_for(attack)?;
    Some(HotSlot {
        order: Order::Shoot,
        icon: Some(knowledge.content[stack.kind].look),
        name: if attack == Attack::Shoot {
            "Shoot"
        } else {
            "Throw"
        }
        .into(),
        detail: (
            Tone::Faint,
            format!("{} left", stack.count),
            stack.count.to_string(),
        ),
        tip: describe::item(knowledge, stack),
        is_ready: aimed == attack,
    })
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
    let mut button = parent.spawn((surface, OnPress(Choice::Order(order)), Tip(tip)));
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
