//! Equal findings, of which the text report draws the first and lists the others.

use std::collections::HashMap;
use std::io::{self, Write};

use kubemodel_check::{Finding, Resource, fingerprint};
use kubemodel_validate::Rule;

use crate::escape::plain;
use crate::text::BOLD;
use crate::{location, subject};

/// So that memory does not grow with the input, later findings are drawn each time.
const MOST_GROUPS: usize = 10_000;
const LISTED: usize = 10;

#[derive(Default)]
pub(crate) struct Groups {
    numbers: HashMap<u64, usize>,
    groups: Vec<Group>,
}

struct Group {
    heading: String,
    /// The first few of the other places, and how many there are.
    others: Vec<String>,
    count: usize,
}

impl Groups {
    /// Whether `finding` equals an earlier one. It is then kept for [`Groups::write`].
    pub fn absorb(&mut self, resource: &Resource, finding: &Finding) -> bool {
        let key = fingerprint((
            finding.severity,
            finding.rule,
            finding.headline(),
            finding.hint(),
        ));
        let Some(&number) = self.numbers.get(&key) else {
            if self.groups.len() < MOST_GROUPS {
                self.numbers.insert(key, self.groups.len());
                let heading = format!(
                    "{}[{}]: {}",
                    finding.severity.as_str(),
                    finding.rule,
                    finding.headline()
                );
                self.groups.push(Group {
                    heading,
                    others: Vec::new(),
                    count: 0,
                });
            }
            return finding.is_repeat;
        };
        let group = &mut self.groups[number];
        // The same line under another root is no other place, but every root that is left out is named.
        let is_root = finding.rule == Rule::NOT_RENDERED;
        if is_root || !finding.is_repeat {
            group.count += 1;
            if is_root || group.others.len() < LISTED {
                group.others.push(
                    format!("{} ({})", location(&finding.place), subject(resource))
                        .replace(" ()", ""),
                );
            }
        }
        true
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        for Group {
            heading,
            others,
            count,
        } in self.groups.iter().filter(|it| it.count > 0)
        {
            let times = if *count == 1 {
                "once more".to_owned()
            } else {
                format!("{count} more times")
            };
            writeln!(out, "{BOLD}{times}{BOLD:#}: {}", plain(heading))?;
            others
                .iter()
                .try_for_each(|place| writeln!(out, "  {}", plain(place)))?;
            if *count > others.len() {
                writeln!(
                    out,
                    "  and {} more, which --verbose shows",
                    count - others.len()
                )?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
