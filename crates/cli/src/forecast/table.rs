//! Columns that line up, whatever styles their cells have.

use std::io::{self, Write};

use anstream::adapter::strip_str;

use super::{FAINT, paint};

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// A table in which a column without any text is left out, heading and all.
pub struct Table<const COLUMNS: usize> {
    columns: [(&'static str, Align); COLUMNS],
    rows: Vec<[String; COLUMNS]>,
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    pub fn new(columns: [(&'static str, Align); COLUMNS]) -> Self {
        Self {
            columns,
            rows: Vec::new(),
        }
    }

    pub fn push(&mut self, row: [String; COLUMNS]) {
        self.rows.push(row);
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let headings = self.columns.map(|(heading, _)| paint(FAINT, heading));
        let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
            let widest = self
                .rows
                .iter()
                .map(|row| width(&row[column]))
                .max()
                .unwrap_or_default();
            if widest == 0 {
                0
            } else {
                widest.max(width(&headings[column]))
            }
        });
        for row in [&headings].into_iter().chain(&self.rows) {
            let mut line = String::new();
            for column in (0..COLUMNS).filter(|&column| widths[column] > 0) {
                let padding = " ".repeat(widths[column] - width(&row[column]));
                let cell = if width(&row[column]) == 0 {
                    ""
                } else {
                    &row[column]
                };
                line.extend(match self.columns[column].1 {
                    Align::Left => ["  ", cell, &padding],
                    Align::Right => ["  ", &padding, cell],
                });
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

fn width(cell: &str) -> usize {
    strip_str(cell).map(|text| text.chars().count()).sum()
}
