//! Which objects go to the same cluster, for admission and references.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use kubemodel_catalog::AdmissionObjects;
use kubemodel_check::{Cluster, File, Manifest};
use kubemodel_document::{Node, parse_all, to_yaml};
use kubemodel_validate::{Membership, ObjectId};

use super::Check;

/// An object's number says where it is: in a file, in a build, or in the server.
const SOURCES: usize = 3;
const WRITTEN: usize = 0;
const BUILT: usize = 1;
const LIVE: usize = 2;

#[derive(Default)]
pub(super) struct Clusters<'a> {
    /// That of the manifests that no root builds.
    pub written: Option<Cluster<'a>>,
    pub built: HashMap<&'a str, Cluster<'a>>,
    error: Arc<Mutex<Option<io::Error>>>,
}

impl<'a> Clusters<'a> {
    pub fn of(check: &'a Check) -> Self {
        let mut clusters = Self::default();
        if !check.settings.options.needs_cluster() {
            return clusters;
        }
        let written: Vec<_> = check.input.listed().collect();
        // Any object may be the parameters of a policy.
        let has_policies = written
            .iter()
            .any(|it| it.2.kind == "ValidatingAdmissionPolicyBinding");
        let is_for_admission = |id: &ObjectId| {
            has_policies
                || matches!(
                    &*id.kind,
                    "Namespace" | "LimitRange" | "ValidatingAdmissionPolicy"
                )
        };
        let beside: Vec<_> = written
            .iter()
            .copied()
            .filter(|it| check.built.is_some() && is_for_admission(it.2))
            .collect();
        let error = Arc::clone(&clusters.error);
        let start = |objects: &[(usize, u64, &ObjectId)], membership| {
            let mut cluster = empty(check, Arc::clone(&error));
            cluster.reserve(objects.len());
            for &(number, text, id) in objects {
                cluster.add(number * SOURCES + WRITTEN, text, id, membership);
            }
            add_live(&mut cluster, &check.live);
            cluster
        };
        clusters.written = Some(start(&written, Membership::Deployed));
        for (number, name, id) in check.built.iter().flat_map(|it| it.listed()) {
            let cluster = clusters
                .built
                .entry(name)
                .or_insert_with(|| start(&beside, Membership::Beside));
            cluster.add(
                number * SOURCES + BUILT,
                number as u64,
                &id,
                Membership::Deployed,
            );
        }
        clusters
    }

    /// Fails if the spool could not be read, since a verdict may then have missed an object.
    pub fn take_error(&self) -> io::Result<()> {
        self.error
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
            .map_or(Ok(()), Err)
    }
}

fn empty(check: &Check, error: Arc<Mutex<Option<io::Error>>>) -> Cluster<'_> {
    let keep = move |cause| *error.lock().unwrap_or_else(PoisonError::into_inner) = Some(cause);
    Cluster::new(&check.settings, move |number| {
        match (number % SOURCES, number / SOURCES) {
            (WRITTEN, number) => check.input.load_listed(number).map_err(&keep).ok()?,
            (BUILT, number) => Some(check.built.as_ref()?.load_listed(number, &check.settings)),
            (_, number) => manifest_of(&check.live.objects[number]),
        }
    })
}

fn add_live(cluster: &mut Cluster<'_>, live: &AdmissionObjects) {
    for (number, object) in live.objects.iter().enumerate() {
        if let Some(id) = ObjectId::of(object) {
            cluster.add(number * SOURCES + LIVE, 0, &id, Membership::Live);
        }
    }
    live.kinds
        .iter()
        .for_each(|(group, kind)| cluster.set_listed(group, kind));
}

/// A server's object with a text that findings can show.
fn manifest_of(object: &Node) -> Option<Manifest> {
    let id = ObjectId::of(object)?;
    let file = Arc::new(File {
        name: format!("cluster:{}/{}", id.kind, id.name),
        ..File::default()
    });
    Some(Manifest::built(
        &file,
        parse_all(&to_yaml(object).ok()?).ok()?.pop()?,
    ))
}
