//! The checkpoints of one pod's containers, matched with their VerticalPodAutoscaler.

use std::collections::HashMap;
use std::time::Duration;

use kubemodel::FieldError;
use kubemodel::autoscaler::v1::{VerticalPodAutoscaler, VerticalPodAutoscalerCheckpoint};
use kubemodel::autoscaler::{Histogram, Recommendation, Recommender};
use kubemodel_check::Resource;
use kubemodel_validate::{Rule, Severity};

use super::RESOURCES;
use crate::forecast::{GroupKind, Input, Object};

pub const AUTOSCALER: GroupKind = ("autoscaling.k8s.io", "VerticalPodAutoscaler");
pub const CHECKPOINT: GroupKind = ("autoscaling.k8s.io", "VerticalPodAutoscalerCheckpoint");

/// The objects that bear on one VPA's recommendation.
pub struct Sources<'a> {
    name: &'a str,
    namespace: Option<&'a str>,
    checkpoints: Vec<Object<'a>>,
    /// The VPAs that may be meant. Only a single one is applied.
    candidates: Vec<Object<'a>>,
}

/// One VPA's recommendation.
pub struct Pod<'a> {
    pub name: &'a str,
    pub namespace: Option<&'a str>,
    /// The file and line of the VPA whose policies were applied.
    pub policies_at: Option<String>,
    pub containers: Vec<Container>,
    /// The containers whose policy has mode `Off`.
    pub turned_off: Vec<String>,
    pub verdicts: Vec<Resource>,
}

pub struct Container {
    pub recommendation: Recommendation,
    /// CPU, then memory.
    pub histograms: Vec<Histogram>,
    pub samples: i64,
    /// The days of history that the recommender credits.
    pub days: f64,
}

/// Groups the checkpoints by their VPA, in the order of the input. Exact copies count once.
pub fn gather(input: &Input) -> Vec<Sources<'_>> {
    let mut autoscalers: HashMap<&str, Vec<Object<'_>>> = HashMap::new();
    for autoscaler in input.objects(AUTOSCALER) {
        add_once(
            autoscalers.entry(autoscaler.name()).or_default(),
            autoscaler,
        );
    }
    let (mut groups, mut places) = (Vec::<Sources<'_>>::new(), HashMap::new());
    for checkpoint in input.objects(CHECKPOINT) {
        let name = checkpoint
            .text(&["spec", "vpaObjectName"])
            .unwrap_or(checkpoint.name());
        let namespace = checkpoint.namespace();
        let place = *places.entry((namespace, name)).or_insert_with(|| {
            let candidates = nearest(autoscalers.get(name).map_or(&[], Vec::as_slice), namespace);
            groups.push(Sources {
                name,
                namespace,
                checkpoints: Vec::new(),
                candidates,
            });
            groups.len() - 1
        });
        add_once(&mut groups[place].checkpoints, checkpoint);
    }
    groups
}

fn add_once<'a>(objects: &mut Vec<Object<'a>>, object: Object<'a>) {
    if !objects.iter().any(|known| known.root() == object.root()) {
        objects.push(object);
    }
}

/// A checkpoint from a cluster has a namespace, which the manifest of its VPA often leaves out.
fn nearest<'a>(named: &[Object<'a>], namespace: Option<&str>) -> Vec<Object<'a>> {
    let exact = named.iter().any(|one| one.namespace() == namespace);
    let fits = |one: &Object<'_>| match exact {
        true => one.namespace() == namespace,
        false => one.namespace().is_none() || namespace.is_none(),
    };
    named.iter().copied().filter(fits).collect()
}

impl<'a> Sources<'a> {
    /// The recommendation, or what stands in its way.
    pub fn recommend(self, recommender: &Recommender) -> Result<Pod<'a>, Vec<Resource>> {
        let mut verdicts: Vec<Resource> = self
            .checkpoints
            .iter()
            .map(|object| object.verdict())
            .collect();
        let (autoscaler, policies_at) = match self.candidates[..] {
            [] => (None, None),
            [only] => {
                let verdict = verdicts.push_mut(only.verdict());
                (
                    Some(only),
                    Some(format!("{}:{}", verdict.file.name, verdict.position.line)),
                )
            }
            [_, second, ..] => {
                let message = "another VPA of this name is in the input, so no policy is applied";
                verdicts.push(second.with_issue(
                    Rule::AMBIGUOUS_AUTOSCALER,
                    Severity::Warning,
                    message,
                ));
                (None, None)
            }
        };
        let Self {
            name, namespace, ..
        } = self;
        match self.containers(autoscaler, recommender) {
            Ok((containers, turned_off)) => Ok(Pod {
                name,
                namespace,
                policies_at,
                containers,
                turned_off,
                verdicts,
            }),
            Err(_) if verdicts.iter().any(Resource::is_failure) => Err(verdicts),
            Err(cause) => {
                Err(vec![self.checkpoints[0].unusable(format_args!(
                    "no recommendation for {name}: {cause}"
                ))])
            }
        }
    }

    fn containers(
        &self,
        autoscaler: Option<Object<'_>>,
        recommender: &Recommender,
    ) -> Result<(Vec<Container>, Vec<String>), String> {
        let policies: Option<VerticalPodAutoscaler> = autoscaler.map(Object::decode).transpose()?;
        let checkpoints = self.checkpoints.iter().map(|object| object.decode());
        let checkpoints: Vec<VerticalPodAutoscalerCheckpoint> =
            checkpoints.collect::<Result<_, _>>()?;
        let failure = |error: FieldError| format!("container {error}");
        let mut recommendations = recommender
            .recommend(&checkpoints, policies.as_ref())
            .map_err(failure)?
            .into_iter()
            .peekable();
        let (mut containers, mut turned_off) = (Vec::new(), Vec::new());
        for checkpoint in checkpoints {
            let name = checkpoint
                .spec
                .and_then(|spec| spec.container_name)
                .unwrap_or_default();
            let Some(recommendation) = recommendations.next_if(|next| next.container == name)
            else {
                turned_off.push(name);
                continue;
            };
            let status = checkpoint.status.unwrap_or_default();
            let histograms = RESOURCES.iter().map(|&resource| status.histogram(resource));
            containers.push(Container {
                recommendation,
                histograms: histograms.collect::<Result<_, _>>().map_err(failure)?,
                samples: status.total_samples_count.unwrap_or_default(),
                days: status
                    .confidence(Duration::from_hours(24))
                    .map_err(failure)?,
            });
        }
        Ok((containers, turned_off))
    }
}
