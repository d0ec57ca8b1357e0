//! Nothing in the story may wait, by any chain, on itself.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Checklist;
use crate::content::{Condition, Content, Id, QuestDef, TopicDef, WorldDef};

/// A longer cycle is cut short in its message.
const MOST_NAMED: usize = 12;

/// Something in the story that others can wait on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Beat {
    Quest(Id<QuestDef>),
    Topic(Id<TopicDef>),
    World(Id<WorldDef>),
}

impl Beat {
    fn file(self) -> &'static str {
        match self {
            Self::Quest(_) => "data/quests.ron",
            Self::Topic(_) => "data/dialogue.ron",
            Self::World(_) => "data/worlds.ron",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Quest(id) => id.as_str(),
            Self::Topic(id) => id.as_str(),
            Self::World(id) => id.as_str(),
        }
    }

    fn waits_on(self, content: &Content) -> impl Iterator<Item = Self> {
        let conditions: [&[Condition]; 2] = match self {
            Self::Quest(id) => [&content[id].when, &content[id].goals],
            Self::Topic(id) => [&content[id].when, &[]],
            Self::World(id) => [&content[id].admits, &content[id].passed_when],
        };
        conditions
            .into_iter()
            .flatten()
            .filter_map(|condition| match *condition {
                Condition::Done(id) => Some(Self::Quest(id)),
                Condition::Said(id) => Some(Self::Topic(id)),
                Condition::Passed(id) => Some(Self::World(id)),
                _ => None,
            })
    }
}

/// A search in depth, with a stack of its own so that a long chain cannot overflow the real one.
pub fn check(content: &Content, list: &mut Checklist) {
    let beats = (content.quests.ids().map(Beat::Quest))
        .chain(content.topics.ids().map(Beat::Topic))
        .chain(content.worlds.ids().map(Beat::World));
    // For each that has been reached, its place in the trail while it is on it.
    let mut reached: BTreeMap<Beat, Option<usize>> = BTreeMap::new();
    for start in beats {
        let (mut trail, mut next) = (Vec::new(), Some(start));
        loop {
            match next.map(|beat| (beat, reached.get(&beat).copied())) {
                Some((beat, None)) => {
                    reached.insert(beat, Some(trail.len()));
                    trail.push((beat, beat.waits_on(content)));
                }
                Some((beat, Some(Some(place)))) => {
                    let mut cycle = trail[place..]
                        .iter()
                        .map(|(it, _)| it.name())
                        .chain([beat.name()])
                        .take(MOST_NAMED);
                    list.file(beat.file());
                    list.entry(beat.name());
                    list.require(
                        false,
                        format!("a cycle: it waits on itself ({})", cycle.join(" → ")),
                    );
                }
                Some((_, Some(None))) => {}
                None => reached.extend(trail.pop().map(|(beat, _)| (beat, None))),
            }
            let Some((_, awaited)) = trail.last_mut() else {
                break;
            };
            next = awaited.next();
        }
    }
}
