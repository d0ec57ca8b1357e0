//! What a sandbox run can reveal: each monster's awareness, and the spread of the player's noise.

use bevy::{math::Vec2, prelude::*, sprite::Text2dShadow};

use crate::{
    content::{Tone, say},
    engine::view::{Foe, Knowledge},
    features::{
        awareness::{
            components::Awareness,
            view::{
                awareness_of,
                hearing::{heard_by, spread_of_noise},
                word_for,
            },
        },
        detection::components::Omniscient,
    },
    widgets::{CELL, Frame, Kit, Layer, MapCamera, RunMoved, Screen, Type, centre_of},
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
    let Some(seer) = knowledge.me.get::<Omniscient>() else {
        return;
    };
    let audible = knowledge.content.rules.awareness.audible;
    for (cell, loudness) in spread_of_noise(&knowledge, seer.noise) {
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
    caption(
        say!(knowledge, "sandbox.noise_noise", noise = seer.noise),
        centre_of(knowledge.here()),
    );
    for foe in knowledge
        .creatures
        .contacts()
        .into_iter()
        .filter_map(|contact| contact.foe)
    {
        caption(
            mind(foe, heard_by(&knowledge, foe, seer.noise)),
            centre_of(foe.cell),
        );
    }
}

fn mind(foe: Foe, heard: i32) -> String {
    let state = match awareness_of(foe) {
        Awareness::Asleep { depth } => say!(foe, "sandbox.asleep", depth),
        Awareness::Searching { patience, .. } => say!(foe, "sandbox.searching", patience),
        other => word_for(foe, other).into(),
    };
    if heard > 0 {
        say!(foe, "sandbox.state_hears_heard", state, heard)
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
