//! Serde for every generated struct, written once.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, MapAccess, Unexpected, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserializer, Serialize, Serializer};

use crate::{UnknownFields, Value};

/// What `object!` tells of a struct.
pub trait Fields: Default {
    /// Each declared key, and whether it is required.
    const KEYS: &'static [(&'static str, bool)];
    /// The `apiVersion` and `kind` of a kind.
    const IDENTITY: &'static [(&'static str, &'static str)] = &[];

    fn __read<'de, A: MapAccess<'de>>(&mut self, key: &str, map: &mut A)
    -> Result<Found, A::Error>;
    fn __write<M: SerializeMap>(&self, writer: &mut Writer<'_, M>) -> Result<(), M::Error>;
    fn __unknown(&self) -> &UnknownFields;
    fn __unknown_mut(&mut self) -> &mut UnknownFields;
}

/// What came of offering a key to a struct.
pub enum Found {
    /// It took the value.
    Declared,
    /// It took a null that stands for no value.
    Nothing,
    /// It took a null that must be written back.
    Null,
    /// It has no such field, and left the value.
    Unknown,
}

/// Writes the declared fields, which win over unknown ones with the same key.
pub struct Writer<'a, M> {
    map: M,
    unknown: &'a UnknownFields,
    overridden: Vec<&'static str>,
}

impl<M: SerializeMap> Writer<'_, M> {
    pub(super) fn field(
        &mut self,
        key: &'static str,
        value: &impl Serialize,
    ) -> Result<(), M::Error> {
        if self.unknown.contains_key(key) {
            self.overridden.push(key);
        }
        self.map.serialize_entry(key, value)
    }

    fn start<S: Serializer<SerializeMap = M>>(
        serializer: S,
        unknown: &UnknownFields,
    ) -> Result<Writer<'_, M>, S::Error> {
        Ok(Writer {
            map: serializer.serialize_map(None)?,
            unknown,
            overridden: Vec::new(),
        })
    }

    fn finish(mut self) -> Result<M::Ok, M::Error> {
        for (key, value) in self.unknown {
            if !self.overridden.contains(&key.as_str()) {
                self.map.serialize_entry(key, value)?;
            }
        }
        self.map.end()
    }
}

pub fn serialize<T: Fields, S: Serializer>(object: &T, serializer: S) -> Result<S::Ok, S::Error> {
    let mut writer = Writer::start(serializer, object.__unknown())?;
    for (key, value) in T::IDENTITY {
        writer.field(key, value)?;
    }
    object.__write(&mut writer)?;
    writer.finish()
}

pub fn deserialize<'de, T: Fields, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_map(StructVisitor(PhantomData))
}

struct StructVisitor<T>(PhantomData<T>);

impl<'de, T: Fields> Visitor<'de> for StructVisitor<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let mut object = T::default();
        let mut reader = Reader::new(T::KEYS, T::IDENTITY);
        while let Some(key) = map.next_key::<String>()? {
            let found = object.__read(&key, &mut map)?;
            reader.note(key, found, &mut map)?;
        }
        *object.__unknown_mut() = reader.finish()?;
        Ok(object)
    }
}

/// The part of reading that is the same for every struct, and so compiled once.
struct Reader {
    missing: Vec<&'static str>,
    identity: &'static [(&'static str, &'static str)],
    unknown: UnknownFields,
}

impl Reader {
    fn new(
        keys: &[(&'static str, bool)],
        identity: &'static [(&'static str, &'static str)],
    ) -> Self {
        let missing = keys
            .iter()
            .filter(|(_, required)| *required)
            .map(|(key, _)| *key)
            .collect();
        Self {
            missing,
            identity,
            unknown: UnknownFields::new(),
        }
    }

    fn note<'de, A: MapAccess<'de>>(
        &mut self,
        key: String,
        found: Found,
        map: &mut A,
    ) -> Result<(), A::Error> {
        match (found, self.identity.iter().find(|(name, _)| *name == key)) {
            (Found::Declared, _) => self.missing.retain(|missing| *missing != key),
            (Found::Nothing, _) => {}
            (Found::Null, _) => drop(self.unknown.insert(key, Value::Null)),
            (Found::Unknown, None) => drop(self.unknown.insert(key, map.next_value()?)),
            (Found::Unknown, Some((_, expected))) => map.next_value_seed(Exactly(expected))?,
        }
        Ok(())
    }

    fn finish<E: de::Error>(self) -> Result<UnknownFields, E> {
        self.missing
            .first()
            .map_or(Ok(self.unknown), |key| Err(E::missing_field(key)))
    }
}

/// Takes this string and no other.
struct Exactly(&'static str);

impl<'de> de::DeserializeSeed<'de> for Exactly {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let found: String = de::Deserialize::deserialize(deserializer)?;
        if found == self.0 {
            Ok(())
        } else {
            Err(de::Error::invalid_value(Unexpected::Str(&found), &self.0))
        }
    }
}
