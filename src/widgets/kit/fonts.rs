//! The fonts of each style. A character that a mod's font lacks comes from the built-in one, and the other way round.

use bevy::{platform::collections::HashMap, prelude::*, text::FontCx};
use parley::{
    GenericFamily,
    fontique::{FamilyId, FontInfoOverride},
};

use super::Kit;
use crate::widgets::Frame;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        register
            .after(Frame::Pack)
            .before(Frame::Draw)
            .run_if(resource_changed::<Kit>),
    );
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Face {
    Regular,
    Bold,
    Display,
    Code,
}

impl Face {
    /// Text can name only one font, but a generic family can stand for a list of them.
    pub fn family(self) -> (FontSource, GenericFamily) {
        match self {
            Self::Regular => (FontSource::SansSerif, GenericFamily::SansSerif),
            Self::Bold => (FontSource::UiSansSerif, GenericFamily::UiSansSerif),
            Self::Display => (FontSource::Serif, GenericFamily::Serif),
            Self::Code => (FontSource::Monospace, GenericFamily::Monospace),
        }
    }
}

impl Kit {
    /// The fonts to look for a character in, in order, each with a name that no other font has.
    pub(super) fn fonts_of(&self, face: Face) -> Vec<(&str, &[u8])> {
        let modded = |name| self.files.fonts.get(name).map(|it| (&*it.name, &*it.bytes));
        let fonts = match face {
            Face::Regular => [
                None,
                modded("regular"),
                Some(("sans", dejavu::sans::regular())),
            ],
            Face::Bold => [
                modded("bold"),
                modded("regular"),
                Some(("sans bold", dejavu::sans::bold())),
            ],
            Face::Display => [
                modded("bold"),
                modded("regular"),
                Some(("serif bold", dejavu::serif::bold())),
            ],
            Face::Code => [
                Some(("mono", dejavu::sans_mono::regular())),
                modded("regular"),
                None,
            ],
        };
        fonts.into_iter().flatten().collect()
    }
}

fn register(
    kit: Res<Kit>,
    mut context: ResMut<FontCx>,
    mut known: Local<HashMap<String, Option<FamilyId>>>,
) {
    for face in [Face::Regular, Face::Bold, Face::Display, Face::Code] {
        let family = |(name, bytes): (&str, &[u8])| {
            *known.entry_ref(name).or_insert_with(|| {
                let named = FontInfoOverride {
                    family_name: Some(name),
                    ..default()
                };
                Some(
                    context
                        .collection
                        .register_fonts(bytes.to_vec().into(), Some(named))
                        .first()?
                        .0,
                )
            })
        };
        let families = Vec::from_iter(kit.fonts_of(face).into_iter().filter_map(family));
        context
            .collection
            .set_generic_families(face.family().1, families.into_iter());
    }
}
