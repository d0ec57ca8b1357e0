//! The top of the sidebar: who you are, and your stamina, health and mana.

use bevy::{prelude::*, text::LineBreak};

use super::refill;
use crate::{
    content::{MAX_LEVEL, Order, Rgb, Stat, Tone, capitalised},
    rules::experience,
    ui::{
        input::Choice,
        kit::{Kit, OnPress, Tip, Type, colour, column, rest_of_row, row},
    },
    view::{
        Knowledge, StatusLines, afflictions,
        describe::{self, Card},
        mana_card, names, source_summary, stamina_card,
    },
};

#[derive(Component)]
pub struct Panel;

pub fn draw(
    mut commands: Commands,
    panel: Single<Entity, With<Panel>>,
    knowledge: Knowledge,
    kit: Res<Kit>,
    added: Res<StatusLines>,
) {
    let (me, colours) = (&*knowledge.me, &kit.theme.gauge);
    let source = &knowledge.content.rules.source;
    let channels = knowledge.reach().is_some();
    refill(&mut commands, *panel, |panel| {
        header(panel, &knowledge, &kit);

        let stamina = me.stamina.percent();
        let label = if me.stamina.spent {
            "Stamina, spent"
        } else {
            "Stamina"
        };
        let filled = gauge(
            &kit,
            label.into(),
            format!("{stamina}%"),
            stamina as f32 / 100.0,
            colours.stamina,
        );
        panel
            .spawn((filled, Tip(stamina_card(&knowledge))))
            .with_children(|gauge| {
                for mark in [
                    source.exhausted_at,
                    source.burnout_from,
                    source.certain_from,
                ]
                .into_iter()
                .filter(|_| channels)
                {
                    gauge.spawn(tick(&kit, mark));
                }
            });
        if channels {
            let (tone, summary) = source_summary(&knowledge);
            panel.spawn((
                row(px(0)),
                Tip(stamina_card(&knowledge)),
                children![kit.paragraph(summary, Type::Body, tone)],
            ));
        }

        let health = format!("{} / {}", me.health.current, me.health.max);
        let mending = Card::new("Health").line(
            Tone::Faint,
            "It returns with time. No spell of your own can heal you.",
        );
        panel.spawn((
            gauge(
                &kit,
                "Health".into(),
                health,
                me.health.fraction(),
                colours.health,
            ),
            Tip(mending),
        ));

        if channels {
            let half = capitalised(&knowledge.content.half(me.character.sex).name);
            let (mana, capacity) = (
                me.holding.map_or(0, |holding| holding.mana),
                me.stats[Stat::Capacity],
            );
            let half = if me.holding.is_some_and(|holding| holding.from_well) {
                "The well".into()
            } else {
                half
            };
            let label = format!(
                "{half}, {}",
                if me.holding.is_some() {
                    "held"
                } else {
                    "not held"
                }
            );
            let filled = gauge(
                &kit,
                label,
                format!("{mana} / {capacity}"),
                mana as f32 / capacity as f32,
                colours.mana,
            );
            panel.spawn((filled, Tip(mana_card(&knowledge))));
        }
        conditions(panel, &knowledge, &added, &kit);
    });
}

fn header(panel: &mut ChildSpawnerCommands, knowledge: &Knowledge, kit: &Kit) {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let needed = |level| experience::needed_for(&content.rules.growth, level) as f32;
    let total = me.experience.total() as f32;
    let level = me.stats.level;
    let progress = match level < MAX_LEVEL {
        true => (total - needed(level)) / (needed(level + 1) - needed(level)),
        false => 1.0,
    };
    // What the portrait and the margins leave.
    let room = (kit.theme.size.sidebar - 4 * kit.theme.size.gap - 58) as f32;
    let style = if kit.width_of(&me.character.name, Type::Heading) <= room {
        Type::Heading
    } else {
        Type::Bold
    };
    let calling = format!(
        "Level {level} {} · {} gold",
        content[me.character.background].name, me.purse.0
    );
    panel.spawn((
        Node {
            border_radius: kit.rounded(),
            ..row(px(8))
        },
        OnPress(Choice::Order(Order::Character)),
        Tip(describe::character(knowledge)),
        children![
            kit.icon(names::portrait(content, me.character), 48),
            (
                rest_of_row(column(px(2))),
                children![
                    kit.fitted(&me.character.name, style, Tone::Plain, room),
                    kit.fitted(&calling, Type::Small, Tone::Faint, room),
                    (
                        Node {
                            height: px(3),
                            ..default()
                        },
                        BackgroundColor(colour(kit.theme.surface.raised)),
                        children![fill(kit, progress, kit.theme.gauge.experience)],
                    ),
                ],
            ),
        ],
    ));
}

fn fill(kit: &Kit, fraction: f32, fill: Rgb) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(0),
        width: percent(100.0 * fraction.clamp(0.0, 1.0)),
        height: percent(100),
        border_radius: kit.rounded(),
        ..default()
    };
    let shades = vec![
        colour(fill).lighter(0.04).into(),
        colour(fill).darker(0.03).into(),
    ];
    (
        node,
        BackgroundGradient::from(LinearGradient::to_bottom(shades)),
        Pickable::IGNORE,
    )
}

fn gauge(kit: &Kit, label: String, value: String, fraction: f32, tint: Rgb) -> impl Bundle {
    let shadow = TextShadow {
        offset: Vec2::ONE,
        color: Color::BLACK.with_alpha(0.8),
    };
    let node = Node {
        height: px(kit.theme.size.text + 8),
        padding: UiRect::horizontal(px(7)),
        justify_content: JustifyContent::SpaceBetween,
        border_radius: kit.rounded(),
        ..row(px(0))
    };
    (
        node,
        BackgroundColor(colour(kit.theme.surface.raised)),
        children![
            fill(kit, fraction, tint),
            (kit.label(label, Type::Bold, Tone::Plain), shadow),
            (kit.label(value, Type::Body, Tone::Plain), shadow),
        ],
    )
}

/// Marks a stamina at which the odds of embracing change.
fn tick(kit: &Kit, at: i32) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        left: percent(at),
        bottom: px(-3),
        width: px(2),
        height: px(6),
        ..default()
    };
    (
        node,
        BackgroundColor(kit.tone(Tone::Plain)),
        Pickable::IGNORE,
    )
}

/// Statuses, and whether the character can be seen.
fn conditions(
    panel: &mut ChildSpawnerCommands,
    knowledge: &Knowledge,
    added: &StatusLines,
    kit: &Kit,
) {
    let content = &*knowledge.content;
    let light = match knowledge.stands_in_light() {
        true => Card::new("In the light").line(
            Tone::Faint,
            "Anything awake that has you in view can see you.",
        ),
        false => Card::new("In the dark").line(
            Tone::Faint,
            "Your steps carry less far, and only keen or close eyes see you.",
        ),
    };
    let mut chips = vec![(
        kit.tone(if knowledge.stands_in_light() {
            Tone::Faint
        } else {
            Tone::Source
        }),
        light,
    )];
    chips.extend(
        afflictions(knowledge)
            .into_iter()
            .map(|(tone, card)| (kit.tone(tone), card)),
    );
    chips.extend(added.shown().map(|it| (kit.tone(it.tone), it.card.clone())));
    let statuses = knowledge.me.statuses.0.iter();
    chips.extend(statuses.map(|&(status, rounds)| {
        (
            colour(content[status].colour),
            describe::status(content, status, rounds),
        )
    }));

    panel
        .spawn(Node {
            flex_wrap: FlexWrap::Wrap,
            row_gap: px(3),
            ..row(px(4))
        })
        .with_children(|row| {
            for (tint, card) in chips {
                let label = kit.text(card.title.clone(), Type::Small, tint, LineBreak::NoWrap);
                let node = Node {
                    padding: UiRect::axes(px(5), px(1)),
                    ..default()
                };
                row.spawn((
                    kit.surface(node, kit.theme.surface.raised, false),
                    Tip(card),
                    children![label],
                ));
            }
        });
}
