//! Stamina and mana, in the sidebar.

use bevy::prelude::*;

use crate::{
    content::{Stat, Tone, capitalised, say, text},
    engine::view::Knowledge,
    features::embrace::{
        components::Strain,
        view::{mana_card, own_strain, source_reach, source_summary, stamina_card, strain_card},
    },
    widgets::{Kit, Tip, Type, gauge, row},
};

/// With the odds of the next embrace under it.
pub fn draw_stamina(panel: &mut ChildSpawnerCommands, knowledge: &Knowledge, kit: &Kit) {
    let (me, colours) = (&*knowledge.me, &kit.theme.gauge);
    let (source, channels) = (
        &knowledge.content.rules.source,
        source_reach(knowledge).is_some(),
    );
    let stamina = me.stamina.percent();
    let label = if me.stamina.spent {
        text!(knowledge, "embrace.stamina_spent")
    } else {
        text!(knowledge, "embrace.stamina")
    };
    let filled = gauge(
        kit,
        label.into(),
        match me.stamina.ceiling() {
            100 => format!("{stamina}%"),
            most => say!(knowledge, "embrace.stamina_of_most", stamina, most),
        },
        stamina as f32 / 100.0,
        colours.stamina,
    );
    panel
        .spawn((filled, Tip(stamina_card(knowledge))))
        .with_children(|gauge| {
            for mark in [
                source.exhausted_at,
                source.burnout_from,
                source.certain_from,
            ]
            .into_iter()
            .filter(|_| channels)
            {
                gauge.spawn(tick(kit, mark));
            }
            gauge.spawn(worn_part(kit, me.stamina.ceiling()));
        });
    if channels {
        let (tone, summary) = source_summary(knowledge);
        panel.spawn((
            row(px(0)),
            Tip(stamina_card(knowledge)),
            children![kit.paragraph(summary, Type::Body, tone)],
        ));
    }
}

pub fn draw_mana(panel: &mut ChildSpawnerCommands, knowledge: &Knowledge, kit: &Kit) {
    let (me, colours) = (&*knowledge.me, &kit.theme.gauge);
    if source_reach(knowledge).is_some() {
        let half = capitalised(&knowledge.content.half(me.character.sex).name);
        let (mana, capacity) = (
            me.holding.map_or(0, |holding| holding.mana),
            me.stats[Stat::Capacity],
        );
        let half = if me.holding.is_some_and(|holding| holding.from_well) {
            text!(knowledge, "embrace.well").into()
        } else {
            half
        };
        let label = format!(
            "{half}, {}",
            if me.holding.is_some() {
                text!(knowledge, "embrace.held")
            } else {
                text!(knowledge, "embrace.not_held")
            }
        );
        let filled = gauge(
            kit,
            label,
            format!("{mana} / {capacity}"),
            mana as f32 / capacity as f32,
            colours.mana,
        );
        panel.spawn((filled, Tip(mana_card(knowledge))));
        draw_strain(panel, knowledge, kit);
    }
}

/// A mark for each strain that there can be, lit if the character has it.
fn draw_strain(panel: &mut ChildSpawnerCommands, knowledge: &Knowledge, kit: &Kit) {
    let strain = own_strain(knowledge);
    let tone = match strain.0 {
        0 => Tone::Faint,
        _ if strain.is_at_the_edge() => Tone::Danger,
        _ => Tone::Warning,
    };
    panel
        .spawn((row(px(4)), Tip(strain_card(knowledge))))
        .with_children(|line| {
            line.spawn(kit.label(text!(knowledge, "embrace.strain"), Type::Small, tone));
            for mark in 0..Strain::BURNS_OUT {
                let node = Node {
                    width: px(22),
                    height: px(9),
                    border: UiRect::all(px(1)),
                    ..default()
                };
                let edge = kit.tone(if mark + 1 == Strain::BURNS_OUT {
                    Tone::Danger
                } else {
                    tone
                });
                let fill = if mark < strain.0 {
                    kit.tone(tone)
                } else {
                    Color::NONE
                };
                line.spawn((
                    node,
                    BorderColor::all(edge),
                    BackgroundColor(fill),
                    Pickable::IGNORE,
                ));
            }
            if strain.0 + 1 == Strain::BURNS_OUT {
                line.spawn(kit.label(
                    text!(knowledge, "embrace.next_is_burnout"),
                    Type::Small,
                    tone,
                ));
            }
        });
}

/// Underlines the stamina that will not come back on this floor.
fn worn_part(kit: &Kit, ceiling: i32) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        right: px(0),
        bottom: px(0),
        width: percent(100 - ceiling),
        height: px(3),
        ..default()
    };
    (
        node,
        BackgroundColor(kit.tone(Tone::Danger)),
        Pickable::IGNORE,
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
