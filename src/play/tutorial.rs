//! The tutorial: scenarios whose `lesson` says what to do, a step at a time.

use bevy::prelude::*;

use super::{
    Report, Tally,
    scenario::{LessonStep, Results, Scenario},
    session,
    session::{Opening, Storage},
};
use crate::{
    content::{Content, say},
    engine::GameEvent,
};

/// Present while the tutorial is being played.
#[derive(Resource)]
pub struct Tutor {
    pub lessons: Vec<Scenario>,
    lesson: usize,
    step: usize,
    /// Since the lesson began, so that whatever is done early still counts.
    events: Tally,
}

impl Tutor {
    /// Stages a lesson, and says whether there is such a one.
    pub fn begin(world: &mut World, lessons: Vec<Scenario>, lesson: usize) -> bool {
        let Some(scene) = lessons.get(lesson) else {
            return false;
        };
        session::start(world, 0, Opening::Scene(scene), &Storage::Nothing);
        world.insert_resource(session::AfterAction(Self::observe));
        world.insert_resource(Self {
            lessons,
            lesson,
            step: 0,
            events: default(),
        });
        true
    }

    /// Begins the lesson so many after this one; with 0, this one again.
    pub fn skip(world: &mut World, count: usize) -> bool {
        world
            .remove_resource::<Self>()
            .is_some_and(|it| Self::begin(world, it.lessons, it.lesson + count))
    }

    /// Goes on from a step that is only to be read, and says whether the tutorial goes on.
    pub fn read_on(world: &mut World) -> bool {
        let mut tutor = world.resource_mut::<Self>();
        tutor.step += usize::from(tutor.step().is_some_and(|step| step.until.is_empty()));
        Self::observe(world, &[]);
        world.resource::<Self>().step().is_some() || Self::skip(world, 1)
    }

    /// Moves past each step that has been done.
    fn observe(world: &mut World, events: &[GameEvent]) {
        world.try_resource_scope(|world, mut tutor: Mut<Self>| {
            tutor.events.count(world, events);
            let so_far = Results::of(1, tutor.events.clone(), Report::of(world));
            let is_done = |step: &LessonStep| {
                !step.until.is_empty() && step.until.iter().all(|it| it.check(&so_far).is_ok())
            };
            while tutor.step().is_some_and(is_done) {
                tutor.step += 1;
            }
        });
    }

    /// `None` once the lesson is over.
    pub fn step(&self) -> Option<&LessonStep> {
        self.lessons
            .get(self.lesson)?
            .lesson()?
            .steps
            .get(self.step)
    }

    /// "Lesson 2 of 5 · Sneaking".
    pub fn heading(&self, content: &Content) -> String {
        let title = self
            .lessons
            .get(self.lesson)
            .and_then(Scenario::lesson)
            .map_or("", |it| &it.title);
        say!(
            content,
            "tutorial.lesson_of",
            lesson = self.lesson + 1,
            count = self.lessons.len(),
            title
        )
    }
}
