//! What the player is in the middle of: moving, aiming, looking or choosing a door.

use bevy::{
    prelude::{default, *},
    window::WindowResized,
};

use crate::{
    engine::{
        Action, Uid,
        view::{Attack, Contact, Knowledge},
    },
    features::awareness::view::threats::targets,
    grid::Cell,
    widgets::{Kit, RunMoved, Settings},
};

/// What the player is in the middle of.
#[derive(Resource, Default)]
pub struct Controls {
    pub mode: Mode,
    /// What could be done while choosing a door, one action to a door.
    pub choices: Vec<Action>,
    /// The monster last attacked.
    pub target: Option<Uid>,
    /// What looking is for.
    pub gaze: Gaze,
}

impl Controls {
    /// The default, unless the player is looking.
    pub fn gaze(&self) -> Gaze {
        if matches!(self.mode, Mode::Looking { .. }) {
            self.gaze
        } else {
            default()
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Moving,
    Aiming {
        attack: Attack,
        cursor: Cell,
    },
    Looking {
        cursor: Cell,
    },
    /// More than one door could be dealt with.
    ChoosingDoor,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gaze {
    /// The whole floor is in view.
    pub is_wide: bool,
    /// Choosing a cell marks it as one to avoid, or unmarks it.
    pub is_marking: bool,
}

impl Mode {
    pub fn cursor(self) -> Option<Cell> {
        match self {
            Self::Aiming { cursor, .. } | Self::Looking { cursor } => Some(cursor),
            Self::Moving | Self::ChoosingDoor => None,
        }
    }

    pub fn move_cursor_to(&mut self, cell: Cell) {
        if let Self::Aiming { cursor, .. } | Self::Looking { cursor } = self {
            *cursor = cell;
        }
    }

    /// The attack whose odds are shown.
    pub fn attack(self) -> Attack {
        match self {
            Self::Aiming { attack, .. } => attack,
            _ => Attack::Melee,
        }
    }
}

/// Whatever is under the cursor, or was last attacked, or is most pressing.
pub fn current_target<'a>(knowledge: &'a Knowledge, controls: &Controls) -> Option<Contact<'a>> {
    let contacts = targets(knowledge);
    let find = |is_it: &dyn Fn(&Contact) -> bool| contacts.iter().copied().find(is_it);
    find(&|contact| Some(contact.cell) == controls.mode.cursor())
        .or_else(|| {
            find(&|contact| {
                contact
                    .foe
                    .is_some_and(|foe| Some(foe.uid) == controls.target)
            })
        })
        .or_else(|| find(&|contact| contact.foe.is_some()))
}

/// Holds when anything that a panel shows may have changed.
pub fn panels_are_stale() -> impl SystemCondition<()> {
    IntoSystem::into_system(
        resource_changed::<RunMoved>
            .or_eager(resource_changed::<Kit>)
            .or_eager(resource_changed::<Controls>)
            .or_eager(resource_changed::<UiScale>)
            .or_eager(resource_changed::<Settings>)
            .or_eager(on_message::<WindowResized>),
    )
}
