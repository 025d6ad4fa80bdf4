//! An explanation as text for the terminal.

use kubemodel_workspace::explain::{Field, Omitted, Rule, Topic, TreeField};

const WIDTH: usize = 100;

pub fn render(topic: &Topic, recursive: bool) -> String {
    let explanation = topic.explain();
    let mut page = Page::default();
    page.line(0, &format!("{} ({})", topic.path, topic.kind.api_version()));
    for fact in &explanation.facts {
        let each = each(fact.is_about_each);
        page.line(2, &format!("{each}{}: {}", fact.name, fact.value));
    }
    for description in &explanation.descriptions {
        page.line(0, "");
        page.wrapped(2, description);
    }
    if !explanation.rules.is_empty() {
        page.line(0, "\nRules:");
        explanation.rules.iter().for_each(|rule| page.rule(rule));
    }
    if !explanation.fields.is_empty() {
        page.line(0, "\nFields:");
        if recursive {
            topic.field_tree().iter().for_each(|it| page.tree_field(it));
        } else {
            explanation.fields.iter().for_each(|it| page.field(it));
        }
    }
    page.text
}

#[derive(Default)]
struct Page {
    text: String,
}

impl Page {
    fn line(&mut self, indent: usize, text: &str) {
        self.text += format!("{:indent$}{text}", "").trim_end_matches(' ');
        self.text.push('\n');
    }

    fn wrapped(&mut self, indent: usize, text: &str) {
        for written in text.trim().lines() {
            let mut line = String::new();
            for word in written.replace('\t', "  ").split_inclusive(' ') {
                if !line.is_empty() && indent + line.len() + word.len() > WIDTH {
                    self.line(indent, &std::mem::take(&mut line));
                }
                line += word;
            }
            self.line(indent, &line);
        }
    }

    fn rule(&mut self, rule: &Rule<'_>) {
        self.wrapped(
            2,
            &format!("{}{}", each(rule.is_about_each), rule.expression),
        );
        self.wrapped(6, rule.message.unwrap_or_default());
    }

    /// A field with the first paragraph of its description.
    fn field(&mut self, field: &Field<'_>) {
        self.line(2, &format!("{}: {}", field.name(), field.signature()));
        let description = field.description().unwrap_or_default().trim();
        self.wrapped(6, description.split("\n\n").next().unwrap_or_default());
    }

    fn tree_field(&mut self, listed: &TreeField<'_>) {
        let remark = match listed.omitted {
            None | Some(Omitted::Recursive) => "",
            Some(Omitted::ListedAbove) => " (its fields are listed above)",
            Some(Omitted::TooDeep) => " (explain this field to see deeper)",
        };
        let (name, signature) = (listed.field.name(), listed.field.signature());
        self.line(
            2 + 2 * listed.depth,
            &format!("{name}: {signature}{remark}"),
        );
    }
}

fn each(is_about_each: bool) -> &'static str {
    if is_about_each { "each: " } else { "" }
}
