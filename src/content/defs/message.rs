//! The wording of the log: `data/messages.ron`.

use std::{borrow::Cow, collections::BTreeMap, fmt, sync::LazyLock};

use serde::{
    Deserialize, Deserializer,
    de::{EnumAccess, Error, IgnoredAny, VariantAccess, Visitor},
};

use crate::content::{TextFile, built_in};

/// The name of something that the game can say, as `data/messages.ron` has it.
///
/// The game's own copy of that file says which names there are. A test holds it to those that the features use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line(pub &'static str);

static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    #[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
    #[serde(field_identifier)]
    enum Key {
        Any(String),
    }

    let read = |(name, bytes): (String, Cow<[u8]>)| {
        let text = String::from_utf8_lossy(&bytes).into();
        TextFile { name, text }
            .ron::<BTreeMap<Key, IgnoredAny>>()
            .ok()
    };
    let keys = built_in(Messages::FILE)
        .and_then(read)
        .unwrap_or_default()
        .into_keys();
    keys.map(|Key::Any(name)| &*name.leak()).collect()
});

impl Line {
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().copied().map(Self)
    }
}

/// It is written as a variant of an enum would be.
impl<'de> Deserialize<'de> for Line {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Named;
        impl<'de> Visitor<'de> for Named {
            type Value = Line;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("the name of a message")
            }

            fn visit_enum<A: EnumAccess<'de>>(self, word: A) -> Result<Line, A::Error> {
                let (name, rest) = word.variant::<String>()?;
                let line = Line::all()
                    .find(|it| it.0 == name)
                    .ok_or_else(|| Error::unknown_variant(&name, &NAMES))?;
                rest.unit_variant().map(|()| line)
            }
        }
        from.deserialize_enum("Line", &NAMES, Named)
    }
}

/// Picks the colour of a line from the theme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Tone {
    #[default]
    Plain,
    Faint,
    Good,
    Warning,
    Danger,
    Source,
    Ghostly,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Messages(BTreeMap<Line, (Tone, String)>);

impl Messages {
    pub(in crate::content) const FILE: &str = "data/messages.ron";

    pub(in crate::content) fn has(&self, line: Line) -> bool {
        self.0.contains_key(&line)
    }

    /// A line that is only a name or a phrase, for a card.
    pub fn words(&self, line: Line) -> &str {
        self.get(line).1
    }

    /// A line's tone and template.
    pub fn get(&self, line: Line) -> (Tone, &str) {
        self.0
            .get(&line)
            .map(|(tone, text)| (*tone, text.as_str()))
            .unwrap_or_default()
    }
}
