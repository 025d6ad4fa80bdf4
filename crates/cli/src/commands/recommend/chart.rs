//! A histogram drawn in block characters, with the three figures marked on its axis.

use std::io::{self, Write};

use kubemodel::autoscaler::{Bucket, Estimate, Histogram, Resource};

use crate::forecast::figures::memory;
use crate::forecast::{ASIDE, FAINT, GOOD, STRONG, paint};

const MOST_COLUMNS: usize = 60;
const ROWS: usize = 5;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// The columns to the left of the chart, for its name and the start of its axis.
const GUTTER: usize = 10;
/// How many times the highest usage the axis goes up to. A figure beyond that sits at its end.
const REACH: u64 = 8;

/// The buckets that the chart spans. Each is 5% wider than the last, so the scale is logarithmic.
struct Axis {
    first: Bucket,
    last: Bucket,
    buckets_in_a_bar: usize,
    columns_in_a_bar: usize,
}

pub fn write(
    out: &mut dyn Write,
    resource: Resource,
    histogram: &Histogram,
    estimate: Estimate,
) -> io::Result<()> {
    let marks = marks(resource, estimate);
    let Some(axis) = Axis::new(histogram, marks[0].0, marks[2].0) else {
        let name = paint(STRONG, resource.name());
        return writeln!(
            out,
            "  {name}: no usage is saved yet, so its figures are the minimums"
        );
    };
    let mut name = format!("  {}", resource.name());
    for bars in axis.bars(histogram) {
        let gutter = paint(STRONG, format!("{name:GUTTER$}"));
        writeln!(out, "{gutter}{}", paint(ASIDE, bars.trim_end()))?;
        name.clear();
    }
    let columns = marks
        .each_ref()
        .map(|&(amount, _)| axis.column_of(histogram.bucket_of(amount)));
    writeln!(out, "{}", paint(FAINT, axis.rule(resource, &columns)))?;
    for (index, (_, label)) in marks.iter().enumerate().rev() {
        let leader = paint(FAINT, leader(&columns[..index], columns[index]));
        writeln!(out, "{:GUTTER$}{leader} {label}", "")?;
    }
    Ok(())
}

/// An amount of `resource` as a manifest would have it, to three digits for memory.
pub fn short(resource: Resource, amount: u64) -> String {
    match resource {
        Resource::Memory => memory(amount),
        _ => format!("{amount}m"),
    }
}

/// The three figures with their labels, from the lowest up.
fn marks(resource: Resource, estimate: Estimate) -> [(u64, String); 3] {
    let mark = |name, style, amount| {
        (
            amount,
            format!("{name} {}", paint(style, short(resource, amount))),
        )
    };
    let mut marks = [
        mark("lower bound", STRONG, estimate.lower_bound),
        mark("target", GOOD.bold(), estimate.target),
        mark("upper bound", STRONG, estimate.upper_bound),
    ];
    marks.sort_by_key(|&(amount, _)| amount);
    marks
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
    /// An axis for the histogram and the amounts from `lowest` to `highest`, unless it is empty.
    fn new(histogram: &Histogram, lowest: u64, highest: u64) -> Option<Self> {
        let (first, last) = (histogram.buckets().next()?, histogram.buckets().last()?);
        let first = histogram.bucket_of(lowest.min(first.start));
        let last = histogram.bucket_of(highest.clamp(last.start, last.end * REACH));
        let span = last.index - first.index + 1;
        Some(Self {
            first,
            last,
            buckets_in_a_bar: span.div_ceil(MOST_COLUMNS),
            columns_in_a_bar: (MOST_COLUMNS / span).clamp(1, 3),
        })
    }

    fn bar_of(&self, bucket: Bucket) -> usize {
        (bucket.index.clamp(self.first.index, self.last.index) - self.first.index)
            / self.buckets_in_a_bar
    }

    fn column_of(&self, bucket: Bucket) -> usize {
        self.bar_of(bucket) * self.columns_in_a_bar + self.columns_in_a_bar / 2
    }

    /// The rows of the bars, from the top. Any weight at all shows.
    fn bars(&self, histogram: &Histogram) -> Vec<String> {
        let mut weights = vec![0.0; self.bar_of(self.last) + 1];
        for bucket in histogram.buckets() {
            weights[self.bar_of(bucket)] += bucket.weight;
        }
        let heaviest = weights.iter().copied().fold(0.0, f64::max);
        let bar = |weight: &f64, row: usize| {
            let eighths = (weight / heaviest * (8 * ROWS) as f64).ceil() as usize;
            let block = EIGHTHS[eighths.saturating_sub(8 * row).min(8)];
            block.to_string().repeat(self.columns_in_a_bar)
        };
        let row = |row| weights.iter().map(|weight| bar(weight, row)).collect();
        (0..ROWS).rev().map(row).collect()
    }

    /// The line under the bars, between the amounts at its ends, with a tick at each of `columns`.
    fn rule(&self, resource: Resource, columns: &[usize]) -> String {
        let width = (self.bar_of(self.last) + 1) * self.columns_in_a_bar;
        let stroke = |column| {
            if columns.contains(&column) {
                '┬'
            } else {
                '─'
            }
        };
        let line: String = (0..width).map(stroke).collect();
        let [start, end] = [self.first.start, self.last.end].map(|amount| short(resource, amount));
        format!("{start:>gutter$} {line} {end}", gutter = GUTTER - 1)
    }
}
