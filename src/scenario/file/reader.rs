//! The serde deserializer of the scenario format. It takes one value for a list of one and text for a number, and its
//! errors are messages with a JSON pointer.

use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::event;
use crate::engine::config::{IntoProblem, Origin, Problem, Refusal};
use crate::message;
use crate::scenario::json::pointer_to;

/// The names by which three types ask for the forms that only they have.
pub(super) const LIST: &str = "List";
pub(super) const TEXT: &str = "Text";
const EVENT: &str = "EventFields";

/// `name` is what an error calls the value itself.
pub(super) fn read<T: DeserializeOwned>(value: &Value, name: &str) -> Result<T, Problem> {
    T::deserialize(Reader { value, name })
        .map_err(|error| Origin::Scenario(error.0.pointer.into()).problem(error.0.problem))
}

#[derive(Debug)]
pub(super) struct Error(Box<Located>);

#[derive(Debug)]
struct Located {
    problem: Problem,
    /// From the value that is being read. Each value around it puts its own step in front.
    pointer: String,
}

impl Error {
    pub fn new(cause: impl IntoProblem) -> Self {
        Self(Box::new(Located { problem: Origin::Nowhere.problem(cause), pointer: String::new() }))
    }

    pub fn within(mut self, key: &str) -> Self {
        self.0.pointer.insert_str(0, &pointer_to("", key));
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0.pointer)
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: fmt::Display>(detail: T) -> Self {
        Self::new(message!("json-malformed", detail = detail.to_string(), column = 1))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(message!("field-missing", field = field))
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        Self::new(Refusal::UnknownField { field: field.to_owned(), known: known.join(", ") })
    }

    /// For the names that `deserialize_enum` does not check. The scheduler's comes with no list.
    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(match known {
            [] => message!("no-such-scheduler", name = name),
            _ => message!("expression-unknown-word", word = name, known = known.join(", ")),
        })
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    value: &'a Value,
    /// Of the field that it is, or is an item of.
    name: &'a str,
}

impl<'a> Reader<'a> {
    fn wrong(self, id: &'static str) -> Error {
        const LONGEST: usize = 40;
        let mut shown = self.value.to_string();
        if let Some((end, _)) = shown.char_indices().nth(LONGEST) {
            shown.replace_range(end.., "…");
        }
        Error::new(message!(id, field = self.name, value = shown))
    }

    fn text(self) -> Result<String, Error> {
        match self.value {
            Value::String(text) => Ok(text.clone()),
            Value::Number(_) | Value::Bool(_) => Ok(self.value.to_string()),
            _ => Err(self.wrong("field-not-text")),
        }
    }

    fn number(self) -> Option<f64> {
        self.value.as_f64().or_else(|| self.value.as_str()?.trim().parse().ok())
    }

    fn whole(self) -> Result<i64, Error> {
        let whole = self.number().filter(|number| number.fract() == 0.0);
        whole.map(|number| number as i64).ok_or_else(|| self.wrong("field-not-whole"))
    }

    fn items(self) -> Items<'a> {
        let rest = match self.value {
            Value::Null => &[],
            Value::Array(items) => &items[..],
            only => std::slice::from_ref(only),
        };
        Items { list: self, rest, index: 0 }
    }

    /// Null has none.
    fn members(self, ignored: Vec<&'static str>) -> Result<Members<'a>, Error> {
        match self.value {
            Value::Null => Ok(Members { rest: None, current: self, ignored }),
            Value::Object(members) => Ok(Members { rest: Some(members.iter()), current: self, ignored }),
            _ => Err(self.wrong("field-not-object")),
        }
    }
}

impl<'de> Deserializer<'de> for Reader<'de> {
    type Error = Error;

    /// Only a [`Scalar`](super::Scalar) asks for any value.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::String(text) => visitor.visit_str(text),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(negative)) => visitor.visit_i64(negative),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            _ => Err(self.wrong("field-not-text")),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_string(self.text()?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.text()?.trim() {
            "true" | "True" | "1" => visitor.visit_bool(true),
            "false" | "False" | "0" | "" => visitor.visit_bool(false),
            _ => Err(self.wrong("field-not-flag")),
        }
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_i64(self.whole()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor
            .visit_f64(self.number().filter(|number| number.is_finite()).ok_or_else(|| self.wrong("field-not-number"))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.items())
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(self.members(Vec::new())?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let mut members = self.members(Vec::new())?;
        if name == EVENT {
            members.ignored = event::ignored_fields(self.value, fields)?;
        }
        visitor.visit_map(members)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        match (name, self.value) {
            (LIST, Value::Null | Value::Array(_)) => self.deserialize_seq(visitor),
            (TEXT, Value::Object(_)) => self.deserialize_map(visitor),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let (text, field) = (self.text()?, self.name);
        if !choices.contains(&text.trim()) {
            return Err(Error::new(message!(
                "field-not-choice",
                field = field,
                value = text,
                choices = choices.join(", ")
            )));
        }
        visitor.visit_enum(StrDeserializer::new(text.trim()))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 u32 u64 f32 char str bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any
    }
}

struct Items<'a> {
    list: Reader<'a>,
    rest: &'a [Value],
    index: usize,
}

impl<'de> SeqAccess<'de> for Items<'de> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Error> {
        let Some(value) = self.rest.split_off_first() else { return Ok(None) };
        let item = seed.deserialize(Reader { value, ..self.list });
        let item = item.map_err(|error| error.within(&self.index.to_string()))?;
        self.index += 1;
        Ok(Some(item))
    }
}

struct Members<'a> {
    rest: Option<serde_json::map::Iter<'a>>,
    current: Reader<'a>,
    ignored: Vec<&'static str>,
}

impl Members<'_> {
    fn advance(&mut self) -> Option<&str> {
        let (name, value) = self.rest.as_mut()?.find(|(name, _)| !self.ignored.contains(&name.as_str()))?;
        self.current = Reader { value, name };
        Some(name)
    }
}

impl<'de> MapAccess<'de> for Members<'de> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Error> {
        let Some(name) = self.advance() else { return Ok(None) };
        seed.deserialize(StrDeserializer::<Error>::new(name)).map(Some).map_err(|error| error.within(name))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        seed.deserialize(self.current).map_err(|error| error.within(self.current.name))
    }
}
