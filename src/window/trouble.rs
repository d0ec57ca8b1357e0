//! What is wrong with the files on disk.

use bevy::prelude::*;

use crate::{
    content::{Fault, Faults},
    play::reload::Installation,
};

/// Why the files on disk are not those in play.
#[derive(Resource, Default)]
pub struct Trouble {
    pub faults: Faults,
    /// Files that load, but that the present run cannot take up.
    pub deferred: Option<Installation>,
    pub warnings: Vec<Fault>,
}

impl Trouble {
    pub fn new(faults: Faults, warnings: Vec<Fault>) -> Self {
        Self {
            faults,
            deferred: None,
            warnings,
        }
    }
}
