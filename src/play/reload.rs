//! Loading all of the game's files, and putting them in the place of those that a run began with.

use bevy::prelude::*;

use super::{
    Playback,
    scenario::{Scenario, content_for},
    session,
    session::Session,
};
use crate::{
    content::{Content, Fault, Faults, LookAndFeel, Sources, TextFile, reread},
    engine::{Run, Snapshot, resume_run, take_events},
};

/// Everything that the window needs, checked.
#[derive(Debug)]
pub struct Installation {
    pub content: Content,
    pub assets: LookAndFeel,
    pub title: Scenario,
    pub lessons: Vec<Scenario>,
    /// Why the home's mods are not part of it, if they are not.
    pub left_out: Faults,
}

impl Installation {
    pub fn load(sources: &Sources) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let content = faults.keep(super::load_content(sources));
        let assets = faults.keep(LookAndFeel::load(sources));
        // Their ids cannot be checked without the content, but the rest of them can.
        for assets in assets.iter().filter(|_| content.is_none()) {
            assets
                .lessons
                .iter()
                .chain([&assets.title_scene])
                .for_each(|file| _ = faults.keep(Scenario::check_form(file)));
        }
        let whole = content.zip(assets).and_then(|(content, assets)| {
            let mut scene =
                |file: &TextFile| faults.keep(Scenario::from_file(file.clone(), &content));
            let lessons = assets.lessons.iter().filter_map(&mut scene).collect();
            let title = scene(&assets.title_scene)?;
            // The runs that begin from the title would inherit them.
            if title.has_definitions() {
                faults.push(assets.title_scene.fault(
                    "the title's scene cannot have monsters, powers or books of its own: put them in data/",
                ));
            }
            Some(Self {
                title,
                lessons,
                content, assets, left_out: Faults::default() }) });
        faults.or_some(whole)
    }

    /// As [`Self::load`], but if only the home's mods stand in the way it goes without them, so that the player can switch them off.
    pub fn load_for_title(sources: &Sources) -> Result<Self, Faults> {
        Self::load(sources).or_else(|left_out| match Self::load(&sources.without_shelf()) {
            Ok(rest) => Ok(Self { left_out, ..rest }),
            Err(_) => Err(left_out),
        })
    }

    /// Loads it again, on another thread, after each change to a file, and hands it over with any
    /// warnings until `deliver` returns false.
    pub fn watch(
        sources: Sources,
        mut deliver: impl FnMut(Result<Self, Faults>, Vec<Fault>) -> bool + Send + 'static,
    ) {
        sources.watch(move |sources| deliver(Self::load(sources), sources.warnings()));
    }
}

/// Goes on with the run or the replay under new content. On an error the world is as it was.
pub fn adopt(world: &mut World, base: &Content) -> Result<(), Faults> {
    let recording = (world.get_resource().map(Session::recording))
        .or(world.get_resource().map(Playback::recording));
    let content = recording.map_or_else(|| Ok(base.clone()), |it| content_for(&it.start, base))?;
    if !world.contains_resource::<Run>() {
        world.insert_resource(content);
        return Ok(());
    }
    let state = Snapshot::capture(world);
    if !content.covers(world.resource()) {
        let check = || reread(&state).map(|it| it.check(world.resource()));
        let in_use = |what| {
            Fault::new(
                "this run",
                format!(
                    "it has met {what}, which the files no longer define: put that back, or leave the run"
                ),
            )
        };
        Faults(
            content
                .undefined_in(check)
                .into_iter()
                .map(in_use)
                .collect(),
        )
        .or(())?;
    }

    if let Some(mut playback) = world.get_resource_mut::<Playback>() {
        playback.continue_under(&content);
    }
    world.insert_resource(content);
    resume_run(world, &state);
    take_events(world);
    session::continue_under_new_content(world);
    Ok(())
}
