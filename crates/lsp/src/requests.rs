//! The answers to requests about a text.

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;

use kubemodel_assist::{self as assist, Action, CompletionKind, Definition};
use kubemodel_check::Resource;
use kubemodel_workspace::Check;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::diagnostics::Texts;
use crate::document::{Document, LspPosition, LspRange};
use crate::uri;

pub(crate) const ADD_PACKAGE: &str = "kubemodel.addPackage";

/// The protocol's `SymbolKind.Object`.
const OBJECT: u8 = 19;

pub(crate) fn capabilities() -> Value {
    json!({
        "textDocumentSync": {"openClose": true, "change": 1, "save": true},
        "completionProvider": {"triggerCharacters": [" "]},
        "hoverProvider": true,
        "definitionProvider": true,
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
        "executeCommandProvider": {"commands": [ADD_PACKAGE]},
    })
}

pub(crate) struct Answers<'a> {
    pub check: &'a Check,
    pub open: &'a HashMap<PathBuf, Document>,
    pub verdicts: &'a HashMap<PathBuf, Vec<Resource>>,
}

type Answer = serde_json::Result<Option<Value>>;

impl Answers<'_> {
    /// The result of a request, which is null if there is nothing to say. `None` is an unknown method.
    pub fn to(&self, method: &str, params: &Value) -> Option<serde_json::Result<Value>> {
        let at = |answer: fn(&Self, &Document, usize) -> Option<Value>| -> Answer {
            let position = LspPosition::deserialize(&params["position"])?;
            Ok(self
                .document(params)?
                .and_then(|(_, it)| answer(self, it, it.offset(position))))
        };
        let answer = match method {
            "textDocument/completion" => at(Self::completion),
            "textDocument/hover" => at(Self::hover),
            "textDocument/definition" => at(Self::definition),
            "textDocument/codeAction" => self.code_actions(params),
            "textDocument/documentSymbol" => {
                self.document(params).map(|it| it.map(|it| symbols(it.1)))
            }
            "workspace/symbol" => {
                String::deserialize(&params["query"]).map(|it| Some(self.workspace_symbols(&it)))
            }
            _ => return None,
        };
        Some(answer.map(Option::unwrap_or_default))
    }

    fn document(&self, params: &Value) -> serde_json::Result<Option<(&PathBuf, &Document)>> {
        let path = uri::to_path(&String::deserialize(&params["textDocument"]["uri"])?);
        Ok(path.and_then(|it| self.open.get_key_value(&it)))
    }

    fn completion(&self, document: &Document, offset: usize) -> Option<Value> {
        let (word, found) = assist::complete(self.check, &document.text, offset)?;
        let range = document.range(word);
        let item = |(rank, it): (usize, assist::Completion)| {
            let kind = match it.kind {
                CompletionKind::Field => 5,
                CompletionKind::Value => 20,
                CompletionKind::Reference => 18,
            };
            let mut item = json!({
                "label": it.label,
                "kind": kind,
                "sortText": format!("{rank:05}"),
                "textEdit": {"range": range, "newText": it.text},
            });
            for (key, text) in [("detail", it.detail), ("documentation", it.documentation)] {
                text.into_iter().for_each(|text| item[key] = text.into());
            }
            item
        };
        Some(found.into_iter().enumerate().map(item).collect())
    }

    fn hover(&self, document: &Document, offset: usize) -> Option<Value> {
        let (word, text) = assist::hover(self.check, &document.text, offset)?;
        Some(
            json!({"contents": {"kind": "markdown", "value": text}, "range": document.range(word)}),
        )
    }

    fn definition(&self, document: &Document, offset: usize) -> Option<Value> {
        let mut texts = Texts::new(self.open);
        let locate = |definition| match definition {
            Definition::Here(range) => location(document, range),
            Definition::Elsewhere(file, position) => {
                let other = texts.get(&file);
                location(other, other.offset_of(position)..other.offset_of(position))
            }
        };
        Some(
            assist::definitions(self.check, &document.text, offset)
                .into_iter()
                .map(locate)
                .collect(),
        )
    }

    fn workspace_symbols(&self, query: &str) -> Value {
        let mut texts = Texts::new(self.open);
        let found = assist::workspace_symbols(self.check, query).into_iter();
        let symbols = found.map(|(id, object)| {
            let document = texts.get(&object.file().name);
            let start = document.offset_of(object.position());
            json!({
                "name": format!("{} {}", id.kind, id.name),
                "kind": OBJECT,
                "containerName": id.namespace.as_str(),
                "location": location(document, start..start),
            })
        });
        symbols.collect()
    }

    fn code_actions(&self, params: &Value) -> Answer {
        let range = LspRange::deserialize(&params["range"])?;
        let Some((path, document)) = self.document(params)? else {
            return Ok(None);
        };
        // Editors send the cursor's place, and people expect the fixes of its line.
        let (text, start, end) = (
            &*document.text,
            document.offset(range.start),
            document.offset(range.end),
        );
        let start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let end = text[end..].find('\n').map_or(text.len(), |at| end + at);
        let (mut texts, mut actions) = (Texts::new(self.open), Vec::new());
        for resource in self.verdicts.get(path).into_iter().flatten() {
            let marked = resource
                .findings
                .iter()
                .map(|it| (it, document.span_of(&it.place)));
            for (finding, span) in marked.filter(|(_, it)| it.start <= end && start <= it.end) {
                for fix in assist::quick_fixes(self.check, text, resource, finding, span) {
                    let mut action = json!({
                        "title": fix.title,
                        "kind": "quickfix",
                        "isPreferred": fix.is_preferred,
                        "diagnostics": [texts.diagnostic(document, finding)],
                    });
                    match fix.action {
                        Action::Edit(range, new) => {
                            let edit = json!({"range": document.range(range), "newText": new});
                            action["edit"] = json!({"changes": {&document.uri: [edit]}});
                        }
                        Action::AddPackage(name) => {
                            action["command"] = json!({"title": fix.title, "command": ADD_PACKAGE, "arguments": [name]});
                        }
                    }
                    actions.push(action);
                }
            }
        }
        Ok(Some(actions.into()))
    }
}

fn location(document: &Document, range: Range<usize>) -> Value {
    json!({"uri": document.uri, "range": document.range(range)})
}

fn symbols(document: &Document) -> Value {
    let symbols = assist::symbols(&document.text).into_iter().map(|it| {
        json!({
            "name": it.name,
            "detail": it.namespace.unwrap_or_default(),
            "kind": OBJECT,
            "selectionRange": document.range(it.range.start..it.range.start),
            "range": document.range(it.range),
        })
    });
    symbols.collect()
}
