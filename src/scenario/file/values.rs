//! The kinds of value that a scenario file is made of.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use indexmap::IndexMap;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::reader::{LIST, TEXT};
use crate::engine::model::Time;

/// A whole number that may be left out. Its range is checked with the rest of the scenario, since code writes it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Whole<const LEAST: i64, const MOST: i64, const DEFAULT: i64>(Option<i64>);

/// There is room for any row of nines that stands for "never".
pub type Millis<const DEFAULT: i64 = 0> = Whole<0, 1_000_000_000_000_000, DEFAULT>;
pub type Amount<const DEFAULT: i64 = 0> = Whole<0, { i32::MAX as i64 }, DEFAULT>;
pub type Int<const DEFAULT: i64 = 0> = Whole<{ i32::MIN as i64 }, { i32::MAX as i64 }, DEFAULT>;
pub type TaskCount<const DEFAULT: i64 = 0> = Whole<0, 100_000_000, DEFAULT>;

impl<const LEAST: i64, const MOST: i64, const DEFAULT: i64> Whole<LEAST, MOST, DEFAULT> {
    /// It is left out if it is the default.
    pub fn unless_default(number: i64) -> Self {
        Self(Some(number).filter(|number| *number != DEFAULT))
    }

    pub fn written(self) -> Option<i64> {
        self.0
    }

    pub fn get(self) -> i64 {
        self.0.unwrap_or(DEFAULT)
    }
}

impl<const DEFAULT: i64> Millis<DEFAULT> {
    pub fn time(self) -> Time {
        Time::from_millis(self.get())
    }
}

impl<const LEAST: i64, const MOST: i64, const DEFAULT: i64> From<i64> for Whole<LEAST, MOST, DEFAULT> {
    fn from(number: i64) -> Self {
        Self(Some(number))
    }
}

impl<const LEAST: i64, const MOST: i64, const DEFAULT: i64> From<Option<i64>> for Whole<LEAST, MOST, DEFAULT> {
    fn from(number: Option<i64>) -> Self {
        Self(number)
    }
}

impl<'de, const LEAST: i64, const MOST: i64, const DEFAULT: i64> Deserialize<'de> for Whole<LEAST, MOST, DEFAULT> {
    /// Hadoop's driver reads a written `null` as 0, so that is refused where it could also mean another default.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if DEFAULT == 0 {
            Option::deserialize(deserializer).map(Self)
        } else {
            i64::deserialize(deserializer).map(Self::from)
        }
    }
}

/// Text, a number or a flag, as it was written. Hadoop reads all three as text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Scalar(Value);

impl Scalar {
    pub fn text(&self) -> String {
        self.0.as_str().map_or_else(|| self.0.to_string(), str::to_owned)
    }
}

macro_rules! scalar_from {
    ($($source:ty),+) => {
        $(impl From<$source> for Scalar {
            fn from(value: $source) -> Self {
                Self(value.into())
            }
        })+
    };
}

scalar_from!(&str, String, bool, i64, f64);

/// A list that remembers whether one value stood for it, since a lesson's paths go by the file as it is written.
#[derive(Clone, Debug, PartialEq)]
pub struct List<T> {
    items: Vec<T>,
    is_bare: bool,
}

impl<T> List<T> {
    /// It is written without brackets.
    pub fn one(item: T) -> Self {
        Self { items: vec![item], is_bare: true }
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> Self {
        Self { items, is_bare: false }
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<T> Deref for List<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}

impl<T: Serialize> Serialize for List<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.items[..] {
            [only] if self.is_bare => only.serialize(serializer),
            items => items.serialize(serializer),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Items<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<T> {
            type Value = List<T>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a list")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<List<T>, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(items)).map(List::from)
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(self, only: D) -> Result<List<T>, D::Error> {
                T::deserialize(only).map(List::one)
            }
        }

        deserializer.deserialize_newtype_struct(LIST, Items(PhantomData))
    }
}

/// Values by name, in the order written.
pub type Table<T> = IndexMap<String, T>;

/// Settings by name. `None` removes one.
pub type Values = Table<Option<Scalar>>;

/// Settings by the path of their queue. `None` removes the queue.
pub type Queues = Table<Option<Values>>;

pub fn values<Name: Into<String>, Value: Into<Scalar>>(pairs: impl IntoIterator<Item = (Name, Value)>) -> Values {
    pairs.into_iter().map(|(name, value)| (name.into(), Some(value.into()))).collect()
}

/// Text for people: its lines, or its lines by language.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Text {
    Plain(List<String>),
    ByLanguage(Table<List<String>>),
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::Plain(List::one(text))
    }
}

impl<'de> Deserialize<'de> for Text {
    /// An untagged enum would be read from a copy, and an error would lose its place.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms;

        impl<'de> Visitor<'de> for Forms {
            type Value = Text;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("text")
            }

            fn visit_map<A: MapAccess<'de>>(self, languages: A) -> Result<Text, A::Error> {
                Table::deserialize(MapAccessDeserializer::new(languages)).map(Text::ByLanguage)
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(self, lines: D) -> Result<Text, D::Error> {
                List::deserialize(lines).map(Text::Plain)
            }
        }

        deserializer.deserialize_newtype_struct(TEXT, Forms)
    }
}
