//! From a tree to a type, through serde, with the place of any error and of every id.

use std::{cell::RefCell, fmt::Display};

use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

use super::{
    Node, Place, Value,
    fault::suggestion,
    id::{self, Reference},
    merge::REPLACE,
};

/// An id, and where it stands.
pub type Mention = (Reference, Place);

#[derive(Debug, thiserror::Error)]
#[error("{flaw:?}")]
pub struct Error {
    /// Set by the innermost node that the error passes on its way out.
    pub place: Option<Place>,
    pub flaw: Flaw,
}

#[derive(Debug)]
pub enum Flaw {
    MissingField(&'static str),
    UnknownField(String, &'static [&'static str]),
    UnknownVariant(String, &'static [&'static str]),
    /// It cannot do without a part that is broken.
    BrokenPart,
    Other(String),
}

impl From<Flaw> for Error {
    fn from(flaw: Flaw) -> Self {
        Self { place: None, flaw }
    }
}

impl de::Error for Error {
    fn custom<T: Display>(cause: T) -> Self {
        Flaw::Other(cause.to_string()).into()
    }

    fn missing_field(field: &'static str) -> Self {
        Flaw::MissingField(field).into()
    }

    fn unknown_field(found: &str, known: &'static [&'static str]) -> Self {
        Flaw::UnknownField(found.into(), known).into()
    }

    fn unknown_variant(found: &str, known: &'static [&'static str]) -> Self {
        Flaw::UnknownVariant(found.into(), known).into()
    }

    fn invalid_length(found: usize, _: &dyn de::Expected) -> Self {
        Self::custom(format!("too few values: it takes more than {found}"))
    }
}

/// What to make of a word before the brackets of a struct.
#[derive(Clone, Copy, PartialEq)]
pub enum Names {
    /// It must be the struct's, since in a file that is laid over another it may be meant to replace.
    Checked,
    Ignored,
}

/// The value or the first error, and the ids read up to then.
pub fn read<T: DeserializeOwned>(node: &Node, names: Names) -> (Result<T, Error>, Vec<Mention>) {
    let mentions = RefCell::default();
    let reader = Reader {
        node,
        names,
        mentions: &mentions,
    };
    let (result, _) = id::collecting_references(|| reader.give(std::marker::PhantomData));
    (result, mentions.into_inner())
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: &'a Node,
    names: Names,
    mentions: &'a RefCell<Vec<Mention>>,
}

impl<'a> Reader<'a> {
    fn on(self, node: &'a Node) -> Self {
        Self { node, ..self }
    }

    /// Reads this node, and lays at its door whatever its parts have not claimed.
    fn give<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        let place = &self.node.place;
        let result = match self.node.is_broken() {
            true => return Err(Flaw::BrokenPart.into()),
            false => seed.deserialize(self),
        };
        let ids = id::take_references().into_iter();
        self.mentions
            .borrow_mut()
            .extend(ids.map(|id| (id, place.clone())));
        result.map_err(|error| Error {
            place: error.place.or_else(|| Some(place.clone())),
            ..error
        })
    }

    fn expected<T>(self, wanted: &str) -> Result<T, Error> {
        let found = match &self.node.value {
            Value::Word(text) | Value::Number(text) => text,
            Value::Text(_) => "text in quotes",
            Value::Char(_) => "a character",
            Value::List(_) => "a list",
            Value::Tuple(..) => "values in ( )",
            Value::Struct(..) => "fields in ( )",
            Value::Map(_) | Value::Broken => "entries in { }",
        };
        Err(de::Error::custom(format!(
            "expected {wanted}, but found {found}{}",
            self.hint()
        )))
    }

    fn hint(self) -> String {
        suggestion(self.node.label().unwrap_or_default(), [REPLACE])
    }

    /// `Monster` will do for `MonsterDef`.
    fn check_name(self, name: &str) -> Result<(), Error> {
        match self.node.label().filter(|it| {
            self.names == Names::Checked && *it != name && name.strip_suffix("Def") != Some(it)
        }) {
            Some(found) => {
                let hint = Some(self.hint()).filter(|it| !it.is_empty());
                let hint = hint.unwrap_or_else(|| "; the brackets need no name".into());
                Err(de::Error::custom(format!(
                    "there is no {found:?} here{hint}"
                )))
            }
            None => Ok(()),
        }
    }

    /// Reads what is in the brackets after a name as if it had brackets of its own.
    fn give_contents<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        Reader {
            node: &self.node.unlabelled(),
            ..self
        }
        .give(seed)
    }

    fn whole(self, least: i128, most: i128) -> Result<i128, Error> {
        let Value::Number(text) = &self.node.value else {
            return self.expected("a whole number");
        };
        let is_digits = text
            .strip_prefix('-')
            .unwrap_or(text)
            .parse::<u128>()
            .is_ok();
        match text.replace('_', "").parse() {
            Ok(number) if (least..=most).contains(&number) => Ok(number),
            Err(_) if !is_digits => self.expected("a whole number"),
            _ if most > u16::MAX.into() => {
                Err(de::Error::custom(format!("{text} is out of range")))
            }
            _ => Err(de::Error::custom(format!(
                "{text} is out of range: use {least} to {most}"
            ))),
        }
    }

    fn visit_tuple<'de, V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match &self.node.value {
            Value::Tuple(_, items) if items.len() <= length => {
                visitor.visit_seq(Items(self, items.iter()))
            }
            Value::Tuple(..) => Err(de::Error::custom(format!(
                "too many values: it takes {length}"
            ))),
            _ => self.expected(&format!("{length} values in ( )")),
        }
    }

    fn visit_pairs<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(Pairs {
            reader: self,
            pairs: self.node.pairs().iter(),
            value: None,
        })
    }

    fn visit_fields<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.node.value {
            Value::Struct(..) => self.visit_pairs(visitor),
            Value::Tuple(_, items) if items.is_empty() => self.visit_pairs(visitor),
            _ => self.expected("named fields in ( )"),
        }
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $number:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.whole(<$number>::MIN.into(), <$number>::MAX.into())? as $number)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Error;

    whole_numbers! {
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64,
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32, deserialize_u64 visit_u64 u64,
    }

    serde::forward_to_deserialize_any! { f32 f64 bytes byte_buf unit unit_struct }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.expected(&(&visitor as &dyn de::Expected).to_string())
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.node.value {
            Value::Word(word) if word == "true" || word == "false" => {
                visitor.visit_bool(word == "true")
            }
            _ => self.expected("true or false"),
        }
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.node.value {
            Value::Char(character) => visitor.visit_char(character),
            _ => self.expected("one character in single quotes"),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.node.value {
            Value::Text(text) => visitor.visit_str(text),
            _ => self.expected("text in double quotes"),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_str(self.node.name().unwrap_or_default())
    }

    /// The tree never has a `Some(…)`.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.node.value {
            Value::Word(word) if word == "None" => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match (&self.node.value, self.node.items()) {
            (Value::Tuple(label, _), [inner]) if label.as_ref().is_none_or(|it| it == name) => {
                visitor.visit_newtype_struct(self.on(inner))
            }
            _ if self.node.label() == Some(name) => visitor.visit_newtype_struct(Reader {
                node: &self.node.unlabelled(),
                ..self
            }),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.node.value {
            Value::List(items) => {
                visitor.visit_seq(Items(self, items.iter().filter(|it| !it.is_broken())))
            }
            _ => self.expected("a list in [ ]"),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.check_name("")?;
        self.visit_tuple(length, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.check_name(name)?;
        self.visit_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.node.value {
            Value::Map(_) => self.visit_pairs(visitor),
            _ => self.expected("entries in { }"),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.check_name(name)?;
        self.visit_fields(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match &self.node.value {
            Value::Word(name) | Value::Tuple(Some(name), _) | Value::Struct(Some(name), _) => {
                visitor.visit_enum(Variant(self, name))
            }
            _ => self.expected(&format!(
                "a word with no quotes, such as {}",
                variants.first().unwrap_or(&"")
            )),
        }
    }
}

struct Items<'a, I>(Reader<'a>, I);

impl<'a, 'de, I: Iterator<Item = &'a Node>> de::SeqAccess<'de> for Items<'a, I> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        self.1
            .next()
            .map(|item| self.0.on(item).give(seed))
            .transpose()
    }
}

struct Pairs<'a> {
    reader: Reader<'a>,
    pairs: std::slice::Iter<'a, (Node, Node)>,
    value: Option<&'a Node>,
}

impl<'de> de::MapAccess<'de> for Pairs<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let pair = self
            .pairs
            .find(|(key, value)| !key.is_broken() && !value.is_broken());
        self.value = pair.map(|(_, value)| value);
        pair.map(|(key, _)| self.reader.on(key).give(seed))
            .transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.reader
            .on(self.value.ok_or(Flaw::BrokenPart)?)
            .give(seed)
    }
}

/// A node, and the name that it begins with.
struct Variant<'a>(Reader<'a>, &'a str);

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        let name = IntoDeserializer::<Error>::into_deserializer(self.1);
        Ok((seed.deserialize(name)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        match self.0.node.value {
            Value::Word(_) => Ok(()),
            _ => self.0.expected(&format!("{} alone", self.1)),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        match (&self.0.node.value, self.0.node.items()) {
            (_, [inner]) => self.0.on(inner).give(seed),
            (Value::Struct(..) | Value::Tuple(..), _) => self.0.give_contents(seed),
            _ => self.0.expected(&format!("{}(…) with one value", self.1)),
        }
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.0.visit_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match &self.0.node.value {
            Value::Struct(..) => self.0.visit_pairs(visitor),
            Value::Tuple(_, items) if items.is_empty() => self.0.visit_pairs(visitor),
            _ => self
                .0
                .expected(&format!("{}({}: …)", self.1, fields.join(": …, "))),
        }
    }
}
