//! The top of the sidebar: who you are, and your stamina, health and mana.

use bevy::{
    prelude::{default, *},
    text::LineBreak,
};

use crate::{
    content::{Look, Order, Tone, say, text},
    engine::view::{Card, Describer, Knowledge, names, status_lines},
    features::{
        character::view::character_card,
        controls::ui::gauges::{GaugePlace, Gauges},
        growth::view::progress_to_next_level,
        statuses::view::status_card,
    },
    widgets::{
        Choice, GiveOrder, Kit, OnPress, Parts, Tip, Type, colour, column, gauge, gauge_fill,
        refill, rest_of_row, row,
    },
};

#[derive(Component)]
pub struct HeadingSection;

#[derive(Component)]
pub struct GaugeSection;

#[derive(Component)]
pub struct ConditionSection;

pub fn sections() -> impl Bundle {
    let wrapping = Node {
        flex_wrap: FlexWrap::Wrap,
        row_gap: px(3),
        ..row(px(4))
    };
    children![
        (HeadingSection, column(px(0))),
        (GaugeSection, column(px(5))),
        (ConditionSection, wrapping)
    ]
}

pub fn draw_gauges(
    mut commands: Commands,
    panel: Single<Entity, With<GaugeSection>>,
    knowledge: Knowledge,
    kit: Res<Kit>,
    gauges: Res<Gauges>,
) {
    let (me, colours) = (&*knowledge.me, &kit.theme.gauge);

    refill(&mut commands, *panel, |panel| {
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
    });
}

#[derive(Component, PartialEq)]
pub struct Heading {
    name: String,
    portrait: Look,
    calling: String,
    progress: f32,
}

pub fn draw_heading(
    mut parts: Parts<Heading>,
    panel: Single<Entity, With<HeadingSection>>,
    knowledge: Knowledge,
) {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let level = me.stats.level;
    let calling = say!(
        content,
        "vitals.level_gold",
        level,
        calling = content
            .background_wording(
                me.character.background,
                me.character.sex,
                me.character.species
            )
            .0,
        gold = me.purse.0
    );
    let heading = Heading {
        name: me.character.name.clone(),
        portrait: names::portrait(content, me.character),
        calling,
        progress: progress_to_next_level(&knowledge),
    };
    let tip = Tip(character_card(&knowledge));
    parts.show(*panel, [(heading, Some(tip))], lay_out_heading);
}

fn lay_out_heading(heading: &Heading, kit: &Kit, entry: &mut EntityCommands) {
    // What the portrait and the margins leave.
    let room = (kit.theme.size.sidebar - 4 * kit.theme.size.gap - 58) as f32;
    let style = if kit.width_of(&heading.name, Type::Heading) <= room {
        Type::Heading
    } else {
        Type::Bold
    };
    entry.insert((
        Node {
            border_radius: kit.rounded(),
            ..row(px(8))
        },
        OnPress(Choice::of(GiveOrder(Order::Character))),
        children![
            kit.icon(heading.portrait, 48),
            (
                rest_of_row(column(px(2))),
                children![
                    kit.fitted(&heading.name, style, Tone::Plain, room),
                    kit.paragraph(&heading.calling, Type::Small, Tone::Faint),
                    (
                        Node {
                            height: px(3),
                            ..default()
                        },
                        BackgroundColor(colour(kit.theme.surface.raised)),
                        children![gauge_fill(
                            kit,
                            heading.progress,
                            kit.theme.gauge.experience
                        )],
                    ),
                ],
            ),
        ],
    ));
}

/// The name of a condition, in its colour.
#[derive(Component, PartialEq)]
pub struct Chip(String, Color);

/// Statuses, and whether the character can be seen.
pub fn draw_conditions(
    mut parts: Parts<Chip>,
    panel: Single<Entity, With<ConditionSection>>,
    knowledge: Knowledge,
    kit: Res<Kit>,
) {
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
        status_lines(&knowledge)
            .into_iter()
            .map(|it| (kit.tone(it.tone), it.card)),
    );
    let statuses = knowledge.me.statuses.0.iter();
    chips.extend(statuses.map(|&(status, rounds)| {
        (
            colour(content[status].colour),
            status_card(Describer::of(&knowledge), status, rounds),
        )
    }));

    let chips = chips
        .into_iter()
        .map(|(tint, card)| (Chip(card.title.clone(), tint), Some(Tip(card))));
    parts.show(*panel, chips, |Chip(name, tint), kit, entry| {
        let label = kit.text(name.clone(), Type::Small, *tint, LineBreak::NoWrap);
        let node = Node {
            padding: UiRect::axes(px(5), px(1)),
            ..default()
        };
        entry.insert((
            kit.surface(node, kit.theme.surface.raised, false),
            children![label],
        ));
    });
}
