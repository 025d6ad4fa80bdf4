//! `kubemodel rules`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::anyhow;
use clap::builder::styling::Style;
use kubemodel_report::json::write_pretty;
use kubemodel_schema::nearest;
use kubemodel_validate::Rule;
use serde_json::{Value, json};

use crate::output::{self, Format};

const BOLD: Style = Style::new().bold();

/// List the rules that findings name, or explain one
#[derive(clap::Args)]
pub struct Args {
    /// The id of a rule, as in `error[unknown-field]`
    id: Option<String>,

    /// The form of the answer
    #[arg(long, short, value_enum, value_name = "FORMAT", default_value_t)]
    output: Format,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let chosen = self.id.as_deref().map(find).transpose()?;
        output::print(|out| match (self.output, chosen) {
            (Format::Text, Some(rule)) => write_page(out, rule),
            (Format::Text, None) => write_list(out),
            (Format::Json, _) => {
                let rules = Rule::all().filter(|&rule| chosen.is_none_or(|it| it == rule));
                write_pretty(
                    out,
                    &json!({"rules": rules.map(describe).collect::<Value>()}),
                )
            }
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

fn find(id: &str) -> anyhow::Result<Rule> {
    Rule::named(id).ok_or_else(|| match nearest(id, Rule::all().map(Rule::id)) {
        Some(meant) => anyhow!("no rule has the id {id:?}; did you mean `{meant}`?"),
        None => anyhow!("no rule has the id {id:?}; `kubemodel rules` lists them"),
    })
}

fn write_list(out: &mut dyn Write) -> io::Result<()> {
    let width = Rule::all().map(|rule| rule.id().len()).max().unwrap_or(0);
    for rule in Rule::all() {
        writeln!(
            out,
            "{BOLD}{:width$}{BOLD:#}  {}",
            rule.id(),
            rule.summary()
        )?;
    }
    Ok(())
}

fn write_page(out: &mut dyn Write, rule: Rule) -> io::Result<()> {
    writeln!(out, "{BOLD}{rule}{BOLD:#}: {}\n", rule.summary())?;
    let mut is_example = false;
    for line in rule.explanation().lines() {
        match line.starts_with("```") {
            true => is_example = !is_example,
            false if is_example => writeln!(out, "    {line}")?,
            false => writeln!(out, "{line}")?,
        }
    }
    Ok(())
}

fn describe(rule: Rule) -> Value {
    json!({"id": rule.id(), "summary": rule.summary(), "explanation": rule.explanation()})
}
