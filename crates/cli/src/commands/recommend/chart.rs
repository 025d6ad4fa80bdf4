//! A histogram drawn in block characters, with the three figures marked on its axis.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use kubemodel::autoscaler::{Bucket, Estimate, Histogram, Resource};

use crate::forecast::figures::memory;
use crate::forecast::{ASIDE, FAINT, GOOD, STRONG, paint};

const COLUMNS: usize = 48;
const ROWS: usize = 5;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// The columns to the left of the chart, for its name and the start of its axis.
const GUTTER: usize = 11;
/// How many times the highest usage the axis goes up to. A figure beyond that sits at its end.
const REACH: u64 = 8;

/// The buckets that the chart spans. Each is 5% wider than the last, so the scale is logarithmic.
struct Axis {
    first: Bucket,
    last: Bucket,
}

pub fn write(
    out: &mut dyn Write,
    resource: Resource,
    histogram: &Histogram,
    estimate: Estimate,
) -> io::Result<()> {
    let mut marks = marks(resource, estimate);
    let buckets: Vec<Bucket> = histogram.buckets().collect();
    let Some((first, last)) = buckets.first().zip(buckets.last()) else {
        writeln!(
            out,
            "  {}: no usage is saved yet, so these are the minimums",
            paint(STRONG, resource.name())
        )?;
        return marks
            .iter()
            .try_for_each(|(_, label)| writeln!(out, "{:GUTTER$}{label}", ""));
    };
    marks.sort_by_key(|&(amount, _)| amount);
    let axis = Axis {
        first: histogram.bucket_of(marks[0].0.min(first.start)),
        last: histogram.bucket_of(marks[2].0.clamp(last.start, last.end.saturating_mul(REACH))),
    };
    for (row, bars) in axis.bars(&buckets).iter().enumerate() {
        let name = format!(
            "  {:<width$}",
            if row == 0 { resource.name() } else { "" },
            width = GUTTER - 2
        );
        writeln!(
            out,
            "{}{}",
            paint(STRONG, name),
            paint(ASIDE, bars.trim_end())
        )?;
    }
    let columns: Vec<usize> = marks
        .iter()
        .map(|(amount, _)| axis.column_of(histogram.bucket_of(*amount)))
        .collect();
    let rule: String = (0..COLUMNS)
        .map(|column| {
            if columns.contains(&column) {
                '┬'
            } else {
                '─'
            }
        })
        .collect();
    let [start, end] = [axis.first.start, axis.last.end].map(|amount| short(resource, amount));
    writeln!(
        out,
        "{}",
        paint(
            FAINT,
            format!("{start:>width$} {rule} {end}", width = GUTTER - 1)
        )
    )?;
    for (index, (_, label)) in marks.iter().enumerate().rev() {
        writeln!(
            out,
            "{:GUTTER$}{} {label}",
            "",
            paint(FAINT, leader(&columns[..index], columns[index]))
        )?;
    }
    Ok(())
}

/// The three figures with their labels.
fn marks(resource: Resource, estimate: Estimate) -> [(u64, String); 3] {
    let label = |name: &str, style, amount: u64| {
        let exact = if resource == Resource::Memory {
            format!(" = {amount}")
        } else {
            String::new()
        };
        format!(
            "{name} {}{}",
            paint(style, short(resource, amount)),
            paint(FAINT, exact)
        )
    };
    let mut target = label("target", GOOD.bold(), estimate.target);
    if estimate.uncapped_target != estimate.target {
        target += &format!(", uncapped {}", short(resource, estimate.uncapped_target));
    }
    [
        (
            estimate.lower_bound,
            label("lower bound", STRONG, estimate.lower_bound),
        ),
        (estimate.target, target),
        (
            estimate.upper_bound,
            label("upper bound", STRONG, estimate.upper_bound),
        ),
    ]
}

fn short(resource: Resource, amount: u64) -> String {
    match resource {
        Resource::Memory => memory(amount),
        _ => format!("{amount}m"),
    }
}

/// The line from the axis to a label, past the lines of the labels that are still to come.
fn leader(pending: &[usize], column: usize) -> String {
    let stroke = |at| match (at == column, pending.contains(&at)) {
        (true, true) => '├',
        (true, false) => '╰',
        (false, true) => '│',
        (false, false) => ' ',
    };
    (0..=column).map(stroke).collect()
}

impl Axis {
    fn span(&self) -> usize {
        self.last.index - self.first.index + 1
    }

    /// The columns that a bucket covers; it shares one with others if there are too few.
    fn columns_of(&self, bucket: Bucket) -> RangeInclusive<usize> {
        let offset = bucket.index.clamp(self.first.index, self.last.index) - self.first.index;
        let start = offset * COLUMNS / self.span();
        start
            ..=((offset + 1) * COLUMNS / self.span())
                .saturating_sub(1)
                .max(start)
    }

    fn column_of(&self, bucket: Bucket) -> usize {
        let columns = self.columns_of(bucket);
        columns.start().midpoint(*columns.end())
    }

    /// The rows of the bars, from the top. Any weight at all shows.
    fn bars(&self, buckets: &[Bucket]) -> Vec<String> {
        let mut weights = [0.0_f64; COLUMNS];
        for &bucket in buckets {
            for weight in &mut weights[self.columns_of(bucket)] {
                *weight = weight.max(bucket.weight);
            }
        }
        let heaviest = weights.into_iter().fold(0.0, f64::max);
        let heights = weights.map(|weight| (weight / heaviest * (8 * ROWS) as f64).ceil() as usize);
        let row = |row: usize| {
            heights
                .iter()
                .map(|height| EIGHTHS[height.saturating_sub(8 * row).min(8)])
                .collect()
        };
        (0..ROWS).rev().map(row).collect()
    }
}
