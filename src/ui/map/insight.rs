//! What a sandbox run can reveal: each monster's awareness, and the spread of the player's noise.

use bevy::{prelude::*, sprite::Text2dShadow};

use super::{CELL, Layer, MapCamera, centre_of};
use crate::{
    content::Tone,
    model::Awareness,
    ui::{
        Frame, RunMoved, Screen,
        kit::{Kit, Type},
    },
    view::{Foe, Knowledge},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        draw.in_set(Frame::Draw)
            .run_if(resource_changed::<RunMoved>),
    )
    .add_systems(Update, keep_size.in_set(Frame::Animate));
}

#[derive(Component)]
#[require(DespawnOnExit<Screen> = DespawnOnExit(Screen::Playing))]
struct Insight;

fn draw(
    mut commands: Commands,
    knowledge: Knowledge,
    kit: Res<Kit>,
    old: Query<Entity, With<Insight>>,
) {
    old.iter().for_each(|part| commands.entity(part).despawn());
    let Some(seer) = knowledge.me.omniscient else {
        return;
    };
    let audible = knowledge.content.rules.awareness.audible;
    for (cell, loudness) in knowledge.spread_of(seer.noise) {
        let tone = if loudness >= audible {
            Tone::Warning
        } else {
            Tone::Source
        };
        let opacity = 0.02 + 0.2 * (loudness as f32 / seer.noise as f32).min(1.0);
        let wash = Sprite::from_color(kit.tone(tone).with_alpha(opacity), Vec2::splat(CELL - 1.0));
        commands.spawn((Insight, wash, Layer::Overlay.on(cell)));
    }
    let mut caption = |text: String, at: Vec2| {
        let shadow = Text2dShadow {
            offset: Vec2::new(1.0, -1.0),
            color: Color::BLACK,
        };
        let font = (
            kit.font(Type::SmallBold),
            TextLayout::justify(Justify::Center),
        );
        commands.spawn((
            Insight,
            Text2d(text),
            font,
            shadow,
            Layer::Captions.at(at - Vec2::Y * CELL),
        ));
    };
    caption(format!("noise {}", seer.noise), centre_of(knowledge.here()));
    for foe in knowledge
        .contacts()
        .into_iter()
        .filter_map(|contact| contact.foe)
    {
        caption(
            mind(foe, knowledge.heard_by(foe, seer.noise)),
            centre_of(foe.cell),
        );
    }
}

fn mind(foe: Foe, heard: i32) -> String {
    let state = match foe.awareness {
        Awareness::Asleep { depth } => format!("asleep {depth}"),
        Awareness::Searching { patience, .. } => format!("searching {patience}"),
        other => other.word().into(),
    };
    if heard > 0 {
        format!("{state}\nhears {heard}")
    } else {
        state
    }
}

/// Words keep their size on the screen whatever the zoom.
fn keep_size(
    camera: Single<&Transform, With<MapCamera>>,
    scale: Res<UiScale>,
    mut captions: Query<&mut Transform, (With<Insight>, With<Text2d>, Without<MapCamera>)>,
) {
    for mut caption in &mut captions {
        caption.scale = Vec3::splat(camera.scale.x * scale.0);
    }
}
