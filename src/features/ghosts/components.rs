//! A ghost, its grave, its companion and its killer, and the habits that the living will leave to theirs.

use std::collections::BTreeMap;

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::{
    content::{
        Content, FirstMove, GhostForm, Id, ItemDef, Make, MonsterDef, Realm, SpellDef, TalentDef,
        Trait, say, text,
    },
    engine::{Bones, Identity, Killer, Monster, SaveComponent, Uid, is_default, ranges},
};

pub fn plugin(app: &mut App) {
    app.save_checked_component::<Ghost>("ghost", |it| it.bones.check())
        .save_component::<Grave>("grave")
        .save_component::<Habits>("habits")
        .save_checked_component::<GhostsCompanion>("ghosts_companion", |it| {
            ranges::within("a level", ranges::LEVEL, [it.level])
        })
        .save_component::<GhostsKiller>("ghosts_killer");
}

/// A monster raised from bones.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
#[component(on_insert = give_identity)]
pub struct Ghost {
    pub bones: Bones,
    /// Its rung on the ladder of forms.
    pub rung: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_spoken: bool,
    /// It has made its first move of the fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_opened: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_avenged: bool,
}

impl Ghost {
    pub fn new(content: &Content, bones: Bones, depth: i32) -> Self {
        Self {
            rung: rung(content, &bones, depth),
            bones,
            has_spoken: false,
            has_opened: false,
            is_avenged: false,
        }
    }

    pub fn form<'a>(&self, content: &'a Content) -> &'a GhostForm {
        let forms = &content.ghosts.forms;
        &forms[self.rung.min(forms.len() - 1)]
    }

    /// Its owner's, within what the floor that they reached allows, and one more for each return.
    pub fn level(&self, content: &Content) -> i32 {
        let life = &self.bones.life;
        life.level.min(content.ghosts.levels_per_depth * life.depth) + self.bones.returns()
    }

    pub fn realm<'a>(&self, content: &'a Content) -> Option<&'a Realm> {
        content.ghosts.realms.get(&self.bones.life.realm?)
    }

    /// "Lord Oskar, the burning shade", in the colour of its realm.
    pub fn identity(&self, content: &Content, body: &MonsterDef) -> Identity {
        let (life, realm) = (&self.bones.life, self.realm(content));
        let epithet = realm
            .map(|it| format!("{} ", it.epithet))
            .unwrap_or_default();
        let title = content.ghosts.titles.of(life.sex);
        let legend = if self.bones.is_hero(content) {
            text!(content, "ghosts.of_legend")
        } else {
            ""
        };
        Identity {
            name: say!(content, "ghosts.ghost_of", name = life.name),
            title: say!(
                content,
                "ghosts.title_name_the",
                title,
                name = life.name,
                epithet,
                body = body.name,
                legend
            ),
            colour: realm.map(|it| it.colour),
            as_killer: Killer::Ghost(life.name.clone()),
        }
    }
}

fn give_identity(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let content = world.resource::<Content>();
    let parts = world.get::<Ghost>(entity).zip(world.get::<Monster>(entity));
    if let Some(identity) = parts.map(|(ghost, body)| ghost.identity(content, &content[body.0])) {
        world.commands().entity(entity).insert(identity);
    }
}

/// The form for this depth, or one higher for each time that the ghost has been slain.
fn rung(content: &Content, bones: &Bones, depth: i32) -> usize {
    let forms = &content.ghosts.forms;
    let at = |depth| {
        forms
            .iter()
            .rposition(|form| form.from_depth <= depth)
            .unwrap_or(0)
    };
    let earned = match bones.slain_by.len() {
        0 => 0,
        // Its first form is the one for the deepest floor on which it could have risen.
        returns => at(bones.life.depth.min(depth) + content.ghosts.roams) + returns,
    };
    at(depth).max(earned).min(forms.len() - 1)
}

/// Asks for these bones to rise on this cell, whatever the dice say.
#[derive(Component)]
pub struct Rising {
    pub bones: Bones,
    /// With a grave to keep to, and their killer near.
    pub is_a_haunting: bool,
}

/// An unopened grave, on the cell of its terrain.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grave {
    pub possession: Id<ItemDef>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub make: Make,
}

/// The companion who died with a ghost's owner, and has risen too.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[component(immutable, on_insert = name_companion)]
pub struct GhostsCompanion {
    pub owner: String,
    pub level: i32,
}

fn name_companion(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some((companion, body)) = world
        .get::<GhostsCompanion>(entity)
        .zip(world.get::<Monster>(entity))
    {
        let content = world.resource::<Content>();
        let name = say!(content, "ghosts.dead_name", name = content[body.0].name);
        let identity = Identity {
            title: say!(
                content,
                "ghosts.who_fell_with",
                name,
                owner = companion.owner
            ),
            name,
            colour: None,
            as_killer: Killer::Ghost(companion.owner.clone()),
        };
        world.commands().entity(entity).insert(identity);
    }
}

/// What killed the owner of this ghost. Its death avenges them.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[component(immutable, on_insert = name_killer)]
pub struct GhostsKiller {
    pub ghost: Uid,
    pub victim: String,
}

/// A unique has a name already.
fn name_killer(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let content = world.resource::<Content>();
    if let Some((GhostsKiller { victim, .. }, &Monster(kind))) =
        world.get(entity).zip(world.get(entity))
        && !content[kind].is(Trait::Unique)
    {
        let identity = Identity {
            name: say!(content, "ghosts.bane_of", victim),
            title: say!(
                content,
                "ghosts.the_bane_of_victim",
                victim,
                name = content[kind].one(content.language())
            ),
            colour: None,
            as_killer: Killer::Bane(kind),
        };
        world.commands().entity(entity).insert(identity);
    }
}

/// How the player fights, counted from their first fight on.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Habits {
    pub openings: Vec<(FirstMove, u32)>,
    /// Of spells, only those cast with a foe about.
    pub casts: BTreeMap<Id<SpellDef>, u32>,
    pub talents: BTreeMap<Id<TalentDef>, u32>,
    pub deep_draws: u32,
    /// The turn of the last move against a foe.
    pub fought_on: Option<u64>,
    /// The last companion to die, and the turn.
    pub lost_companion: Option<(Id<MonsterDef>, u64)>,
    /// The last foe to wound the player, and the turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_foe: Option<(Id<MonsterDef>, u64)>,
}
