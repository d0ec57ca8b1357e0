//! Taking up each saved file while the game runs, and showing what is wrong with one.

use std::sync::{Arc, Mutex};

use bevy::{
    prelude::{default, *},
    text::LineBreak,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use super::{
    launch::Watched,
    lifecycle::{Scenes, stage_backdrop},
    notes::note_in_log,
    pages::{
        creation::Draft,
        mods::{MODS_PAGE, mods_page},
    },
    trouble::Trouble,
    underway::reset_controls,
};
use crate::{
    content::{Content, Fault, Faults, Tone, say, text},
    engine::view::Cues,
    play::{
        reload::{Installation, adopt},
        tutorial::Tutor,
    },
    widgets::{
        Awake, Frame, Kit, Menus, Screen, Settings, Type, column, open_page, refresh_page,
        refresh_pages_for_new_content, shortened,
    },
};

/// More would hide the map.
const MOST_SHOWN: usize = 3;
/// How much of a long line shows on each side of its fault.
const CONTEXT_CHARS: usize = 44;

pub fn plugin(app: &mut App) {
    let needs_drawing = resource_changed::<Trouble>
        .or_eager(resource_changed::<Kit>)
        .or_eager(resource_changed::<Menus>);
    app.init_resource::<Inbox>()
        .add_systems(Startup, watch)
        .add_systems(
            Update,
            (
                (
                    follow_language.run_if(resource_changed::<Settings>),
                    take_up,
                )
                    .chain()
                    .in_set(Frame::Reload),
                draw.in_set(Frame::Draw).run_if(needs_drawing),
            ),
        );
}

type Delivery = (Result<Installation, Faults>, Vec<Fault>);

/// The latest reading of the files, not yet taken up.
#[derive(Resource, Default)]
struct Inbox(Arc<Mutex<Option<Delivery>>>);

fn watch(watched: Res<Watched>, inbox: Res<Inbox>, event_loop: Option<Res<EventLoopProxyWrapper>>) {
    let (inbox, event_loop) = (
        Arc::downgrade(&inbox.0),
        event_loop.map(|it| (**it).clone()),
    );
    Installation::watch(watched.sources.clone(), move |loaded, warnings| {
        let Some(inbox) = inbox.upgrade() else {
            return false;
        };
        if let Ok(mut inbox) = inbox.lock() {
            *inbox = Some((loaded, warnings));
        }
        // A still window is asleep.
        event_loop
            .as_ref()
            .is_none_or(|it| it.send_event(WinitUserEvent::WakeUp).is_ok())
    });
}

/// Reads the files again in a newly chosen language, which is then taken up as any change to them is.
fn follow_language(
    mut commands: Commands,
    settings: Res<Settings>,
    mut watched: ResMut<Watched>,
    mut inbox: ResMut<Inbox>,
) {
    if watched.sources.language != settings.language {
        watched.sources.language.clone_from(&settings.language);
        let delivery = (
            Installation::load(&watched.sources),
            watched.sources.warnings(),
        );
        // The old watcher, which reads in the old language, ends when it finds its inbox gone.
        inbox.0 = Arc::new(Mutex::new(Some(delivery)));
        commands.run_system_cached(watch);
    }
}

fn take_up(world: &mut World) {
    let is_at_title = *world.resource::<State<Screen>>() == Screen::Title;
    let delivery = world
        .resource::<Inbox>()
        .0
        .lock()
        .ok()
        .and_then(|mut inbox| inbox.take());
    let (loaded, warnings) = match delivery {
        Some(delivery) => delivery,
        None if is_at_title && world.resource::<Trouble>().deferred.is_some() => {
            let Trouble {
                deferred, warnings, ..
            } = std::mem::take(&mut *world.resource_mut());
            (deferred.ok_or_else(Faults::default), warnings)
        }
        None => return,
    };
    world.resource_mut::<Awake>().stay();
    let row_of_mods = world
        .resource::<Menus>()
        .top()
        .filter(|it| it.page.name == MODS_PAGE)
        .map(|it| it.cursor);
    let before = std::mem::take(&mut *world.resource_mut::<Trouble>());
    let (faults, deferred) = match loaded {
        Err(faults) => (faults, None),
        Ok(files) => match if is_at_title {
            Ok(())
        } else {
            adopt(world, &files.content)
        } {
            Err(faults) => (faults, Some(files)),
            Ok(()) => {
                install(world, files, is_at_title);
                Default::default()
            }
        },
    };
    for warning in warnings.iter().filter(|it| !before.warnings.contains(it)) {
        note_in_log(world, Tone::Warning, warning.to_string());
    }
    world.insert_resource(Trouble {
        faults,
        deferred,
        warnings,
    });
    if let Some(row) = row_of_mods {
        if !shows_mods(world.resource()) {
            open_page(world, mods_page());
        }
        refresh_page(world);
        world.resource_mut::<Menus>().move_cursor_to(row);
    }
}

fn shows_mods(menus: &Menus) -> bool {
    menus.top().is_some_and(|it| it.page.name == MODS_PAGE)
}

fn install(world: &mut World, files: Installation, is_at_title: bool) {
    let has_lost_ids = !files.content.covers(&world.resource::<Watched>().content);
    world.resource_mut::<Watched>().content = files.content;
    world.resource_scope(|world, mut kit: Mut<Kit>| kit.take_up(files.assets, world.resource()));
    if let Some(mut tutor) = world.get_resource_mut::<Tutor>() {
        tutor.lessons.clone_from(&files.lessons);
    }
    world.insert_resource(Scenes {
        title: files.title,
        lessons: files.lessons,
    });
    world.resource_mut::<Cues>().0.clear();
    if is_at_title {
        stage_backdrop(world);
    }
    if has_lost_ids {
        world.remove_resource::<Draft>();
        reset_controls(world);
    }
    refresh_pages_for_new_content(world, has_lost_ids);
    note_in_log(
        world,
        Tone::Faint,
        text!(world.resource::<Content>(), "reload.files_have_been").into(),
    );
}

#[derive(Component)]
struct Banner;

fn draw(
    mut commands: Commands,
    trouble: Res<Trouble>,
    menus: Res<Menus>,
    kit: Res<Kit>,
    old: Query<Entity, With<Banner>>,
) {
    old.iter()
        .for_each(|banner| commands.entity(banner).despawn());
    let faults = &trouble.faults.0;
    if faults.is_empty() || shows_mods(&menus) {
        return;
    }
    let node = Node {
        position_type: PositionType::Absolute,
        top: kit.gap(),
        right: kit.gap(),
        width: px(720),
        max_width: percent(96),
        padding: UiRect::axes(px(12), px(8)),
        ..column(px(3))
    };
    let mut banner = commands.spawn((
        Banner,
        kit.surface(node, kit.theme.surface.panel, false),
        GlobalZIndex(2),
        Pickable::IGNORE,
    ));
    banner
        .insert(BorderColor::all(kit.tone(Tone::Danger)))
        .with_children(|banner| {
            let heading = text!(kit, "reload.these_files_cannot");
            banner.spawn(kit.paragraph(heading, Type::Bold, Tone::Danger));
            faults
                .iter()
                .take(MOST_SHOWN)
                .for_each(|fault| explain(banner, &kit, fault));
            if let Some(more @ 1..) = faults.len().checked_sub(MOST_SHOWN) {
                banner.spawn(kit.paragraph(
                    say!(kit, "reload.and_more_which", more),
                    Type::Small,
                    Tone::Faint,
                ));
            }
        });
}

fn explain(banner: &mut ChildSpawnerCommands, kit: &Kit, fault: &Fault) {
    banner.spawn(kit.paragraph(shortened(&fault.to_string(), 300), Type::Body, Tone::Plain));
    let Some([before, at, after]) = fault.excerpt.as_ref().and_then(|it| it.parts.as_ref()) else {
        return;
    };
    let backwards = |text: &str| text.chars().rev().collect::<String>();
    let parts = [
        (
            backwards(&shortened(&backwards(before.trim_start()), CONTEXT_CHARS)),
            Tone::Faint,
        ),
        (format!("▸{}", shortened(at, CONTEXT_CHARS)), Tone::Danger),
        (shortened(after, CONTEXT_CHARS), Tone::Faint),
    ];
    let inset = Node {
        margin: UiRect::left(px(16)),
        ..default()
    };
    let line = kit.text(
        String::new(),
        Type::Code,
        Color::NONE,
        LineBreak::AnyCharacter,
    );
    banner.spawn((line, inset)).with_children(|line| {
        for (text, tone) in parts {
            line.spawn((
                TextSpan(text.replace('\t', " ")),
                kit.font(Type::Code),
                TextColor(kit.tone(tone)),
            ));
        }
    });
}
