//! The meaning of the word under the pointer.

use bevy::{math::Vec2, prelude::*, text::ComputedTextBlock, ui::CalculatedClip};
use parley::Cluster;

use super::{Glossary, Readable};
use crate::{
    engine::view::Card,
    widgets::{Kit, MainWindow, PointerInUse, Tip, column},
};

const WIDTH: f32 = 300.0;
/// How far it stands from the pointer.
const MARGIN: f32 = 16.0;

#[derive(Component)]
pub(super) struct Popup(Vec<Card>);

pub(super) fn explain(
    mut commands: Commands,
    glossary: Res<Glossary>,
    kit: Res<Kit>,
    scale: Res<UiScale>,
    pointer: Res<PointerInUse>,
    window: MainWindow,
    readable: Readable,
    texts: Query<(
        Entity,
        &Text,
        &ComputedNode,
        &UiGlobalTransform,
        &ComputedTextBlock,
        Option<&CalculatedClip>,
    )>,
    popups: Query<(Entity, &Popup)>,
    tips: Query<&Tip>,
) {
    let at = window.physical_cursor_position().filter(|_| pointer.0);
    let under = |at: Vec2| {
        texts
            .iter()
            .find_map(|(entity, text, node, place, block, clip)| {
                let is_shown =
                    node.contains_point(*place, at) && clip.is_none_or(|it| it.clip.contains(at));
                (is_shown
                    && readable.includes(entity)
                    && !popups.contains(readable.parents.root_ancestor(entity)))
                .then_some(())?;
                let local = at - place.translation - node.content_box().min;
                let byte = Cluster::from_point_exact(block.buffer(), local.x, local.y)?
                    .0
                    .text_range()
                    .start;
                let words = readable.words(entity, text);
                // A tooltip of the same name says it already.
                let tip = tips
                    .iter_many(readable.parents.iter_ancestors(entity))
                    .next()
                    .map(|it| &*it.0.title);
                let terms = glossary
                    .terms_in(&words)
                    .into_iter()
                    .filter(|it| it.0.contains(&byte) && tip != Some(&words[it.0.clone()]));
                Some(terms.map(|it| it.1.clone()).collect::<Vec<_>>())
            })
    };
    let cards = at.and_then(under).unwrap_or_default();
    if popups.iter().next().map_or(&[][..], |it| &it.1.0) == cards {
        return;
    }
    popups.iter().for_each(|it| commands.entity(it.0).despawn());
    let Some(at) = at.filter(|_| !cards.is_empty()) else {
        return;
    };
    let (at, room) = (
        at / window.scale_factor() / scale.0,
        window.size() / scale.0,
    );
    // Over the sidebar it keeps to that, since the sidebar's own tooltips open beside it.
    let sidebar = kit.theme.size.sidebar as f32;
    let (left, width) = match at.x < sidebar && readable.page.is_empty() {
        true => (0.0, sidebar),
        false => (at.x.min(room.x - WIDTH - MARGIN).max(0.0), WIDTH),
    };
    let mut node = Node {
        position_type: PositionType::Absolute,
        left: px(left),
        width: px(width),
        padding: UiRect::axes(px(10), px(8)),
        ..column(px(4))
    };
    match at.y < room.y / 2.0 {
        true => node.top = px(at.y + MARGIN),
        false => node.bottom = px(room.y - at.y + MARGIN),
    }
    commands
        .spawn((
            kit.surface(node, kit.theme.surface.raised, true),
            GlobalZIndex(2),
            Pickable::IGNORE,
        ))
        .with_children(|popup| cards.iter().for_each(|it| kit.card(popup, it)))
        .insert(Popup(cards));
}
