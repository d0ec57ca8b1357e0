//! One file of the game with every mod's version laid over it, and reading it into a type.

use serde::de::DeserializeOwned;

use super::{
    Faults,
    blob::{built_in_tree, tree_of},
    files::Files,
};
use crate::notation::{
    Names, Node, Overlay, Place, Reading, RecoveringReader, Value, id::Reference,
};

pub struct Layered {
    pub tree: Node,
    /// Whether the name of every entry in it could be read.
    pub has_all_names: bool,
    /// Somewhere in the game's own copy, to tell its parts from the mods'.
    pub own_file: Place,
}

impl Layered {
    pub fn load(files: &Files, path: &str, faults: &mut Faults) -> Option<Self> {
        let own = tree_of(files.own(path), faults);
        let mut has_all_names = own.is_some();
        let mut tree = own.or_else(|| built_in_tree(path))?;
        let own_file = tree.place.clone();
        let mut overlay = Overlay::new(faults);
        for blob in files.modded(path) {
            match (tree_of(blob, overlay.faults), &tree.value) {
                (
                    Some(Node {
                        place,
                        value: Value::Struct(..) | Value::List(_),
                    }),
                    Value::Map(_),
                ) => {
                    overlay.faults.push(
                        place.fault("this file holds entries in { }, each with its id in quotes"),
                    );
                    has_all_names = false;
                }
                (Some(patch), _) => tree.overlay(patch, &mut overlay),
                (None, _) => has_all_names = false,
            }
        }
        has_all_names &= !tree.pairs().iter().any(|(key, _)| key.is_broken());
        Some(Self {
            tree,
            has_all_names,
            own_file,
        })
    }

    /// Reads the whole file as one value.
    pub fn read<T: DeserializeOwned>(
        &self,
        path: &str,
        vet: &dyn Fn(Reference) -> Result<(), Option<String>>,
        faults: &mut Faults,
    ) -> Option<Reading<T>> {
        let donor = &|| built_in_tree(path);
        RecoveringReader {
            faults,
            names: Names::Checked,
            vet,
            donor,
        }
        .read(&self.tree)
    }
}
