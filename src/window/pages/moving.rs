//! Packing the home into a file, and merging one that came from another computer.

use std::path::PathBuf;

use bevy::{prelude::*, window::FileDragAndDrop};
use jiff::Timestamp;

use super::requests::ReadHomeAgain;
use crate::{
    content::{Content, Fault, Tone, say, text},
    engine::{trigger_now, view::Card},
    store::{Home, moving},
    widgets::{Choice, Entry, Frame, Input, Inputs, Menu, Menus, Page, entry_keys, show_reply},
    window::{launch::Launch, settings::write_what_is_left},
};

const PAGE: &str = "Moving";

pub fn plugin(app: &mut App) {
    app.add_systems(Update, take_dropped_files.in_set(Frame::Listen));
}

pub fn moving_page() -> Page {
    Page::new(PAGE, |world| moving_menu(world)).width(Page::WIDE)
}

fn moving_menu(world: &World) -> Menu {
    let content = world.resource::<Content>();
    let Some(home) = world.resource::<Launch>().storage.home() else {
        return default();
    };
    let intro = Card::default()
        .line(Tone::Plain, text!(content, "moving.your_saves_ghosts"))
        .line(Tone::Plain, text!(content, "moving.to_merge_file"))
        .line(Tone::Faint, home.folder().display().to_string());
    let mut keys = entry_keys();
    let mut entry = |label, choice| Entry::new(keys.next().flatten(), label, choice);
    let mut entries = vec![entry(
        text!(content, "moving.pack_everything_into").to_owned(),
        Choice::new(pack),
    )];
    for name in home.zips() {
        entries.push(entry(
            say!(content, "moving.merge_name", name),
            merging(home.folder().join(&name)),
        ));
    }
    Menu {
        title: text!(content, "moving.move_to_another").into(),
        intro,
        entries,
        ..default()
    }
}

fn take_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    menus: Res<Menus>,
    mut inputs: ResMut<Inputs>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop
            && menus.top().is_some_and(|it| it.page.name == PAGE)
        {
            inputs.push(Input::Choose(merging(path_buf.clone())));
        }
    }
}

fn pack(world: &mut World) {
    in_the_home(world, |world, home| {
        let file = home.folder().join(
            Timestamp::now()
                .strftime("sourcebound-%F-%H%M%S.zip")
                .to_string(),
        );
        moving::pack(home, &file)?;
        Ok(vec![
            text!(world.resource::<Content>(), "moving.everything_is_packed").into(),
            file.display().to_string(),
        ])
    });
}

fn merging(file: PathBuf) -> Choice {
    Choice::new(move |world| {
        in_the_home(world, |world, home| {
            let merged = moving::merge(home, &file)?;
            trigger_now(world, ReadHomeAgain);
            Ok(merged.sentences(world.resource::<Content>().language()))
        });
    })
}

/// Does something, and shows what came of it on the page.
fn in_the_home(
    world: &mut World,
    act: impl FnOnce(&mut World, &Home) -> Result<Vec<String>, Fault>,
) {
    write_what_is_left(world);
    if let Some(home) = world.resource::<Launch>().storage.home().cloned() {
        let lines = match act(world, &home) {
            Ok(lines) => lines.into_iter().map(|it| (Tone::Good, it)).collect(),
            Err(fault) => vec![(Tone::Danger, fault.to_string())],
        };
        show_reply(world, lines);
    }
}
