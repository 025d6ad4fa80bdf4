//! The verdict on an update when it is not known on which side it will be applied.

use std::collections::HashSet;

use kubemodel_document::Node;

use super::{Request, Side};
use crate::rules::Warning;
use crate::{Issue, Path, Reason};

impl Request<'_> {
    /// An error if both sides would refuse the update, and a warning if one would.
    pub(super) fn verdict_of_either(&self) -> (Node, Vec<Issue>) {
        let [mut client, mut server] = [Side::Client, Side::Server].map(|side| self.merge(side));
        let is_same = client.object == server.object;
        let on_client = self.judge(&mut client.object);
        let on_server = match is_same {
            true => on_client.clone(),
            false => self.judge(&mut server.object),
        };
        let issues = combine(
            self.conclude(Side::Client, client.issues, on_client),
            self.conclude(Side::Server, server.issues, on_server),
        );
        (client.object, issues)
    }
}

type Identity = (Path, Reason);

fn identity(issue: &Issue) -> Identity {
    (issue.path.clone(), issue.reason)
}

fn errors(issues: &[Issue]) -> HashSet<Identity> {
    let errors = issues.iter().filter(|issue| issue.is_error());
    errors.map(identity).collect()
}

fn combine(mut client: Vec<Issue>, mut server: Vec<Issue>) -> Vec<Issue> {
    let (on_client, on_server) = (errors(&client), errors(&server));
    // Where each side has only reasons of its own, all are errors.
    let both_refuse = !on_client.is_empty() && !on_server.is_empty();
    let keeps_errors = both_refuse && on_client.is_disjoint(&on_server);
    client.retain(|issue| issue.is_error() || !on_server.contains(&identity(issue)));
    let known: HashSet<_> = client.iter().map(identity).collect();
    server.retain(|issue| !known.contains(&identity(issue)));
    let sides = [
        (
            &mut client,
            &on_server,
            "kubectl apply",
            Warning::REFUSED_BY_CLIENT_SIDE_APPLY,
        ),
        (
            &mut server,
            &on_client,
            "server-side apply",
            Warning::REFUSED_BY_SERVER_SIDE_APPLY,
        ),
    ];
    for (issues, on_other, tool, rule) in sides {
        let is_own = |it: &&mut Issue| it.is_error() && !on_other.contains(&identity(it));
        for issue in issues.iter_mut().filter(is_own) {
            issue.message = format!("{} (under {tool})", issue.message);
            if !keeps_errors {
                issue.downgrade(rule);
            }
        }
    }
    client.append(&mut server);
    client
}
