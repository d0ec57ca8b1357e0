//! The top of the sidebar: who you are, and your stamina, health and mana.

use bevy::{
    prelude::{default, *},
    text::LineBreak,
};

use crate::{
    content::{Order, Tone, say, text},
    engine::view::{Card, Describer, Knowledge, names, status_lines},
    features::{
        character::view::character_card,
        controls::ui::gauges::{GaugePlace, Gauges},
        growth::view::progress_to_next_level,
        statuses::view::status_card,
    },
    widgets::{
        Choice, GiveOrder, Kit, OnPress, Tip, Type, colour, column, gauge, gauge_fill, refill,
        rest_of_row, row,
    },
};

#[derive(Component)]
pub struct Panel;

pub fn draw(
    mut commands: Commands,
    panel: Single<Entity, With<Panel>>,
    knowledge: Knowledge,
    kit: Res<Kit>,
    gauges: Res<Gauges>,
) {
    let (me, colours) = (&*knowledge.me, &kit.theme.gauge);

    refill(&mut commands, *panel, |panel| {
        header(panel, &knowledge, &kit);

        gauges.draw(GaugePlace::AboveHealth, panel, &knowledge, &kit);
        let health = format!("{} / {}", me.health.current, me.health.max);
        let mending = Card::new(text!(knowledge, "vitals.health"))
            .line(Tone::Faint, text!(knowledge, "vitals.it_returns_with"));
        panel.spawn((
            gauge(
                &kit,
                text!(knowledge, "vitals.health").into(),
                health,
                me.health.fraction(),
                colours.health,
            ),
            Tip(mending),
        ));

        gauges.draw(GaugePlace::BelowHealth, panel, &knowledge, &kit);
        conditions(panel, &knowledge, &kit);
    });
}

fn header(panel: &mut ChildSpawnerCommands, knowledge: &Knowledge, kit: &Kit) {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let (level, progress) = (me.stats.level, progress_to_next_level(knowledge));
    // What the portrait and the margins leave.
    let room = (kit.theme.size.sidebar - 4 * kit.theme.size.gap - 58) as f32;
    let style = if kit.width_of(&me.character.name, Type::Heading) <= room {
        Type::Heading
    } else {
        Type::Bold
    };
    let calling = say!(
        content,
        "vitals.level_gold",
        level,
        calling = content
            .calling(
                me.character.background,
                me.character.sex,
                me.character.species
            )
            .0,
        gold = me.purse.0
    );
    panel.spawn((
        Node {
            border_radius: kit.rounded(),
            ..row(px(8))
        },
        OnPress(Choice::of(GiveOrder(Order::Character))),
        Tip(character_card(knowledge)),
        children![
            kit.icon(names::portrait(content, me.character), 48),
            (
                rest_of_row(column(px(2))),
                children![
                    kit.fitted(&me.character.name, style, Tone::Plain, room),
                    kit.paragraph(&calling, Type::Small, Tone::Faint),
                    (
                        Node {
                            height: px(3),
                            ..default()
                        },
                        BackgroundColor(colour(kit.theme.surface.raised)),
                        children![gauge_fill(kit, progress, kit.theme.gauge.experience)],
                    ),
                ],
            ),
        ],
    ));
}

/// Statuses, and whether the character can be seen.
fn conditions(panel: &mut ChildSpawnerCommands, knowledge: &Knowledge, kit: &Kit) {
    let content = &*knowledge.content;
    let light = match knowledge.floor.stands_in_light() {
        true => Card::new(text!(content, "vitals.in_light"))
            .line(Tone::Faint, text!(content, "vitals.anything_awake_that")),
        false => Card::new(text!(content, "vitals.in_dark"))
            .line(Tone::Faint, text!(content, "vitals.your_steps_carry")),
    };
    let mut chips = vec![(
        kit.tone(if knowledge.floor.stands_in_light() {
            Tone::Faint
        } else {
            Tone::Source
        }),
        light,
    )];
    chips.extend(
        status_lines(knowledge)
            .into_iter()
            .map(|it| (kit.tone(it.tone), it.card)),
    );
    let statuses = knowledge.me.statuses.0.iter();
    chips.extend(statuses.map(|&(status, rounds)| {
        (
            colour(content[status].colour),
            status_card(Describer::of(knowledge), status, rounds),
        )
    }));

    panel
        .spawn(Node {
            flex_wrap: FlexWrap::Wrap,
            row_gap: px(3),
            ..row(px(4))
        })
        .with_children(|line| {
            for (tint, card) in chips {
                let label = kit.text(card.title.clone(), Type::Small, tint, LineBreak::NoWrap);
                let node = Node {
                    padding: UiRect::axes(px(5), px(1)),
                    ..default()
                };
                line.spawn((
                    kit.surface(node, kit.theme.surface.raised, false),
                    Tip(card),
                    children![label],
                ));
            }
        });
}
