//! The marks on the cells that are about to be struck, and the key that cuts.

use bevy::prelude::*;
use itertools::Itertools;

use super::view::worth_cutting;
use crate::{
    content::{Line, Order, Tone, text},
    engine::{
        Action, Gathering,
        view::{Knowledge, KnownCreatures, chance_past_hurdles},
    },
    features::{
        controls::ui::{
            orders::{AddOrder, ButtonGroup},
            requests::{Attempt, decline},
        },
        embrace::view::source_reach,
    },
    widgets::{
        AddMapMarks, CELL, Choice, FigureOf, Frame, Kit, Layer, MapMark, figure_badge, own_look,
    },
};

pub fn plugin(app: &mut App) {
    app.add_map_marks(mark_cells)
        .add_systems(Update, badge_gatherers.in_set(Frame::Decorate))
        .add_order(Order::Cut, |knowledge, controls| {
            let pointed = controls
                .mode
                .cursor()
                .filter(|&it| chance_past_hurdles(knowledge, Action::Cut(it)).is_ok());
            let cell = pointed.or_else(|| worth_cutting(knowledge));
            Some(cell.map_or(decline(Line("NothingToCut")), |it| {
                Choice::of(Attempt(Action::Cut(it)))
            }))
        })
        .add_button(ButtonGroup::Underfoot, Order::Cut, |it| {
            worth_cutting(it)
                .and(source_reach(it))
                .map(|_| text!(it, "gathering.cut"))
        });
}

fn mark_cells(mut commands: Commands, knowledge: Knowledge, kit: Res<Kit>) {
    let red = kit.tone(Tone::Danger);
    for cell in knowledge.floor.marked().unique() {
        commands.spawn((
            MapMark,
            Sprite::from_color(red.with_alpha(0.18), Vec2::splat(CELL)),
            Layer::Lamps.on(cell),
        ));
        // It is drawn over a figure, or a mark on one cell would be hidden by its victim.
        let is_taken = cell == knowledge.here() || knowledge.creatures.contact_at(cell).is_some();
        let (layer, alpha) = if is_taken {
            (Layer::Marks, 0.45)
        } else {
            (Layer::Overlay, 0.7)
        };
        commands.spawn((
            MapMark,
            Sprite {
                color: red.with_alpha(alpha),
                ..kit.atlas.sprite(own_look("marks/danger"))
            },
            layer.on(cell),
        ));
    }
}

fn badge_gatherers(
    mut commands: Commands,
    kit: Res<Kit>,
    creatures: KnownCreatures,
    figures: Query<(Entity, &FigureOf), Changed<FigureOf>>,
) {
    for (figure, &FigureOf(creature)) in &figures {
        if creatures
            .contact(creature)
            .and_then(|it| it.foe?.get::<Gathering>())
            .is_some()
        {
            commands
                .entity(figure)
                .with_child(figure_badge(&kit, "marks/gathering", Tone::Danger));
        }
    }
}
