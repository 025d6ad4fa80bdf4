//! OpenAPI documents whose definitions refer to each other in every way.

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use serde_json::{Value, json};

const MAX_DEFINITIONS: usize = 40;
const MAX_DEPTH: usize = 4;
const FIELDS: [&str; 6] = ["a", "b", "A", "type", "metadata", "a-b"];

/// A document, and the same with one definition replaced.
pub fn old_and_new(bytes: &[u8]) -> Result<[String; 2]> {
    let mut choices = Unstructured::new(bytes);
    let count = choices.int_in_range(1..=MAX_DEFINITIONS)?;
    let mut builder = Builder { choices, count };
    let mut document = json!({"swagger": "2.0", "definitions": {"Widget": {
        "x-kubernetes-group-version-kind": [{"group": "example.com", "version": "v1", "kind": "Widget"}],
        "properties": {"spec": {"$ref": "#/definitions/D0"}},
    }}});
    let (replaced, replacement) = (builder.name()?, builder.schema(0)?);
    for index in 0..count {
        document["definitions"][format!("D{index}")] = builder.schema(0)?;
    }
    let old = document.to_string();
    document["definitions"][replaced] = replacement;
    Ok([old, document.to_string()])
}

struct Builder<'a> {
    choices: Unstructured<'a>,
    count: usize,
}

impl Builder<'_> {
    fn name(&mut self) -> Result<String> {
        Ok(format!("D{}", self.choices.choose_index(self.count)?))
    }

    fn reference(&mut self) -> Result<Value> {
        Ok(json!({"$ref": format!("#/definitions/{}", self.name()?)}))
    }

    fn schema(&mut self, depth: usize) -> Result<Value> {
        let forms = if depth < MAX_DEPTH { 8 } else { 2 };
        let inner = depth + 1;
        let mut schema = match self.choices.choose_index(forms)? {
            0 => json!({"type": self.choices.choose(&["string", "integer", "object"])?}),
            1 => self.reference()?,
            2 => json!({"type": "array", "items": self.schema(inner)?}),
            3 => json!({"type": "object", "additionalProperties": self.schema(inner)?}),
            4 => {
                let keyword = *self.choices.choose(&["allOf", "anyOf", "oneOf"])?;
                json!({keyword: [self.schema(inner)?, self.schema(inner)?]})
            }
            5 => json!({"if": self.schema(inner)?, "then": self.schema(inner)?, "else": {}}),
            _ => {
                let mut object = json!({"type": "object"});
                for _ in 0..self.choices.int_in_range(1..=3)? {
                    object["properties"][*self.choices.choose(&FIELDS)?] = self.schema(inner)?;
                }
                object
            }
        };
        match self.choices.choose_index(12)? {
            1 => schema["nullable"] = true.into(),
            2 => schema["required"] = json!([self.choices.choose(&FIELDS)?]),
            3 => schema["default"] = json!({}),
            4 => schema["enum"] = json!([self.choices.choose(&FIELDS)?, "x y"]),
            5 => schema["x-kubernetes-validations"] = json!([{"rule": "true"}]),
            6 => schema["x-kubernetes-embedded-resource"] = true.into(),
            _ => {}
        }
        Ok(schema)
    }
}
