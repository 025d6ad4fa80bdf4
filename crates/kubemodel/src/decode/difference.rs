//! Compares what was read with what its model writes.

use std::collections::HashMap;

use k8s_openapi::jiff::Timestamp;
use kubemodel_document::{Entry, Node, Path, Step, Value};
use serde::de::DeserializeOwned;

use crate::{ErrorKind, GoDuration, ParsedQuantity};

/// Telling a misspelt key from a known one, when its value is null, costs a decoding each.
const MOST_NULLS_PROBED: usize = 100;

/// What decoding did to a value.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("the type has no such field")]
    Dropped,
    #[error("this field is required")]
    Invented,
    #[error("the type cannot hold this value as it is written")]
    Changed,
    #[error("must be an integer or a string, not a map")]
    SpeltOut,
}

impl Fault {
    pub fn kind(self) -> ErrorKind {
        match self {
            Self::Dropped => ErrorKind::UnknownField,
            Self::Invented => ErrorKind::MissingField,
            Self::Changed | Self::SpeltOut => ErrorKind::InvalidValue,
        }
    }
}

pub(super) struct Comparison<'a> {
    pub read: &'a Node,
    /// What the model would write had it read this instead.
    pub written_back: &'a dyn Fn(&Node) -> Option<Node>,
}

#[derive(Default)]
struct Walk {
    path: Path,
    is_object: bool,
    dropped_nulls: Vec<Path>,
}

impl Comparison<'_> {
    pub fn first_fault(&self, written: &Node) -> Option<(Path, Fault)> {
        let is_object = written.get("apiVersion").is_some() && written.get("metadata").is_some();
        let mut walk = Walk {
            is_object,
            ..Walk::default()
        };
        if let Err(fault) = walk.compare(self.read, written) {
            return Some((walk.path, fault));
        }
        let mut nulls = walk.dropped_nulls.into_iter().take(MOST_NULLS_PROBED);
        nulls
            .find(|path| self.is_ignored(path))
            .map(|path| (path, Fault::Dropped))
    }

    /// A known field would keep or refuse a value instead of its null.
    fn is_ignored(&self, path: &Path) -> bool {
        let mut probe = self.read.clone();
        if let Some(null) = path.find_mut(&mut probe) {
            *null = true.into();
        }
        (self.written_back)(&probe).is_some_and(|mut written| path.find_mut(&mut written).is_none())
    }
}

impl Walk {
    /// On a fault, `self.path` is left at its place.
    fn compare(&mut self, read: &Node, written: &Node) -> Result<(), Fault> {
        match (&read.value, &written.value) {
            (Value::Map(_), Value::Map(_)) => self.compare_maps(read.entries(), written.entries()),
            (Value::List(read), Value::List(written)) if read.len() == written.len() => {
                let mut pairs = read.iter().zip(written).enumerate();
                pairs.try_for_each(|(index, (a, b))| {
                    self.at(Step::Index(index), |walk| walk.compare(a, b))
                })
            }
            // Argo's REST API spells an int-or-string out. A manifest may not.
            (Value::Map(_), _) if self.is_object => Err(Fault::SpeltOut),
            (Value::Map(_), _) => Ok(()),
            _ if is_same_scalar(read, written) => Ok(()),
            // A field may have one of these as its type, which write the canonical form.
            _ if is_same::<GoDuration>(read, written) => Ok(()),
            _ if is_same::<ParsedQuantity>(read, written) => Ok(()),
            (Value::Null, _) => Err(Fault::Invented),
            _ => Err(Fault::Changed),
        }
    }

    fn compare_maps(&mut self, read: &[Entry], written: &[Entry]) -> Result<(), Fault> {
        let mut unmatched: HashMap<&str, &Node> = written
            .iter()
            .map(|entry| (&*entry.key, &entry.value))
            .collect();
        for Entry { key, value, .. } in read {
            let counterpart = unmatched.remove(key.as_str());
            self.at(Step::Field(key.clone()), |walk| match counterpart {
                Some(written) if value.is_null() && walk.is_implied(key, written) => Ok(()),
                Some(written) => walk.compare(value, written),
                None if value.is_null() => {
                    walk.dropped_nulls.push(walk.path.clone());
                    Ok(())
                }
                None => Err(Fault::Dropped),
            })?;
        }
        let mut added = written
            .iter()
            .filter(|entry| unmatched.contains_key(entry.key.as_str()));
        added.try_for_each(|Entry { key, value, .. }| {
            self.at(Step::Field(key.clone()), |walk| {
                walk.is_implied(key, value)
                    .then_some(())
                    .ok_or(Fault::Invented)
            })
        })
    }

    /// What kinds always write, even where they are nested, as a claim is in a StatefulSet.
    fn is_implied(&self, key: &str, written: &Node) -> bool {
        match key {
            "metadata" => written.as_map().is_some_and(|map| map.entries().is_empty()),
            "apiVersion" | "kind" => {
                self.path.0.len() > 1 && written.as_str().is_some_and(|text| !text.is_empty())
            }
            _ => false,
        }
    }

    fn at(
        &mut self,
        step: Step,
        check: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.path.0.push(step);
        check(self)?;
        self.path.0.pop();
        Ok(())
    }
}

fn is_same<T: DeserializeOwned + PartialEq>(read: &Node, written: &Node) -> bool {
    let [read, written] = [read, written].map(|it| T::deserialize(it).ok());
    read.is_some() && read == written
}

/// A quantity is written as a string, and Kubernetes' own times in whole seconds of UTC.
fn is_same_scalar(read: &Node, written: &Node) -> bool {
    let second = |text: &str| text.parse::<Timestamp>().ok().map(Timestamp::as_second);
    match (&read.value, written.as_str()) {
        _ if read == written => true,
        (Value::String(read), Some(written)) => {
            second(read).is_some_and(|read| second(written) == Some(read))
        }
        (_, Some(written)) => read
            .as_number()
            .is_some_and(|read| written.parse() == Ok(read)),
        _ => false,
    }
}
