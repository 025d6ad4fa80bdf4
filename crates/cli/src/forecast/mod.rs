//! What `plan` and `recommend` share: their input, the findings beside their output, and its styles.

pub mod figures;
mod input;
mod table;
pub mod verdicts;

use clap::builder::styling::{AnsiColor, Style};
use kubemodel_report::escape;

pub use self::input::{GroupKind, Input, Object, is_of};
pub use self::table::{Align, Table};

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default();
pub const ASIDE: Style = AnsiColor::Cyan.on_default();

/// A user's text, fit for one line of a terminal, in a style.
pub fn paint(style: Style, text: impl AsRef<str>) -> String {
    let text = escape::plain(text.as_ref());
    format!("{style}{text}{style:#}")
}

/// The same without a style.
pub fn plain(text: impl AsRef<str>) -> String {
    paint(Style::new(), text)
}
