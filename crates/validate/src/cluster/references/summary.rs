//! What other objects may name in an object.

use std::collections::{BTreeMap, BTreeSet};

use kubemodel_document::{Entry, Node, Span, Text};

use super::{SERVICE, is_final};
use crate::Related;
use crate::builtin::pod::CONTAINER_LISTS;
use crate::cluster::workloads::pod_path;
use crate::cluster::{entries_at, items_at};
use crate::controller::type_of;

pub(in crate::cluster) struct Summary {
    number: usize,
    name_span: Span,
    /// Those of its pods, if it makes any.
    pub(super) labels: BTreeMap<Text, (Text, Span)>,
    /// The keys of a ConfigMap or a Secret, or the names of the ports of a Service or of pods.
    pub(super) names: BTreeSet<Text>,
    /// The ports of a Service.
    pub(super) ports: Vec<i64>,
    /// Whether it will have no other names or ports than those.
    pub(super) is_complete: bool,
}

impl Summary {
    pub fn of(number: usize, object: &Node, is_patched: bool) -> Self {
        let pod = pod_path(type_of(object)).and_then(|path| object.at(path));
        let containers = pod.into_iter().flat_map(|pod| {
            CONTAINER_LISTS
                .iter()
                .flat_map(|list| items_at(pod, &["spec", list]))
        });
        let of_service = items_at(object, &["spec", "ports"]);
        let ports = containers
            .clone()
            .flat_map(|it| items_at(it, &["ports"]))
            .chain(of_service);
        let keys = ["data", "binaryData", "stringData"].map(|it| entries_at(object, &[it]));
        let names: BTreeSet<Text> = (ports.filter_map(|it| it.str_at(&["name"])).map(Text::from))
            .chain(keys.into_iter().flatten().map(|it| it.key.clone()))
            .collect();
        let numbers: Vec<_> = of_service
            .iter()
            .filter_map(|it| it.get("port")?.as_int())
            .collect();
        let is_complete = match type_of(object) {
            SERVICE => {
                numbers.len() == of_service.len()
                    && !numbers.is_empty()
                    && object.str_at(&["spec", "type"]) != Some("ExternalName")
            }
            // An empty one is there for a controller to fill.
            ("", "ConfigMap" | "Secret") => {
                !names.is_empty()
                    && object.str_at(&["type"]) != Some("kubernetes.io/service-account-token")
            }
            // Istio puts a whole container in the place of one with this image.
            _ => containers
                .clone()
                .all(|it| it.str_at(&["image"]) != Some("auto")),
        };
        let label = |it: &Entry| Some((it.key.clone(), (it.value.as_str()?.into(), it.value.span)));
        Self {
            number,
            name_span: object
                .at(&["metadata", "name"])
                .map_or(Span::NONE, |it| it.span),
            labels: entries_at(pod.unwrap_or(object), &["metadata", "labels"])
                .iter()
                .filter_map(label)
                .collect(),
            is_complete: is_complete && !is_patched && names.iter().all(|it| is_final(it)),
            ports: numbers,
            names,
        }
    }

    pub(super) fn related(&self, label: &'static str) -> Related {
        Related {
            object: None,
            member: Some(self.number),
            span: self.name_span,
            label,
        }
    }

    pub(super) fn lacks(&self, name: &str) -> bool {
        self.is_complete && is_final(name) && !self.names.contains(name)
    }

    /// The name that `written` is nearest to.
    pub(super) fn meant_by(&self, written: &str) -> Option<&str> {
        const MOST_COMPARED: usize = 1000;
        let names = self.names.iter().take(MOST_COMPARED).map(Text::as_str);
        kubemodel_schema::nearest(written, names)
    }
}
