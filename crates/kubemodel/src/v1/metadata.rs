//! Reads `metadata` as k8s-openapi does, but takes a label or an annotation whose value is null.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::{MapAccessDeserializer, StringDeserializer};
use serde::de::{DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Wire;
use super::wire::Read;
use crate::k8s::meta::v1::ObjectMeta;

type Strings = Option<BTreeMap<String, String>>;

pub(super) struct Metadata(pub ObjectMeta);

impl Wire for Metadata {
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(MetadataVisitor)
    }
}

struct MetadataVisitor;

impl<'de> Visitor<'de> for MetadataVisitor {
    type Value = Metadata;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Metadata, A::Error> {
        let mut rest = Rest {
            map,
            labels: None,
            annotations: None,
        };
        let mut metadata = ObjectMeta::deserialize(MapAccessDeserializer::new(&mut rest))?;
        (metadata.labels, metadata.annotations) = (rest.labels, rest.annotations);
        Ok(Metadata(metadata))
    }
}

/// Keeps those two maps for itself, and passes the other fields on.
struct Rest<A> {
    map: A,
    labels: Strings,
    annotations: Strings,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Rest<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.map.next_key::<String>()? {
            let strings = match key.as_str() {
                "labels" => &mut self.labels,
                "annotations" => &mut self.annotations,
                _ => return seed.deserialize(StringDeserializer::new(key)).map(Some),
            };
            *strings = self.map.next_value::<Read<Strings>>()?.0;
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}
