//! `format.dns1123Label().validate(text)` and its like.

use kubemodel_formats::names::{self, prefix_of};
use kubemodel_formats::{Fault, openapi, url};

use super::{Cost, Function};
use crate::budget::Run;
use crate::value::Outcome;
use crate::value::Value::{self, Format, Optional, String as Text};

pub(crate) struct NamedFormat {
    pub name: &'static str,
    /// The length of pattern that the server charges for.
    pub pattern_length: u64,
    check: fn(&str) -> Result<(), Fault>,
}

macro_rules! formats {
    ($($name:literal, $length:literal, $check:expr;)+) => {
        const FORMATS: &[NamedFormat] = &[$(NamedFormat { name: $name, pattern_length: $length, check: $check }),+];

        pub(super) const FUNCTIONS: &[Function] = &[
            $(function!(concat!("format.", $name, "() -> Format"), Cost::Unit, |_|
                [] => Format(&NamedFormat { name: $name, pattern_length: $length, check: $check })
            ),)+
            function!("format.named(string) -> optional<Format>", Cost::Unit, |run| [Text(name)] => named(run, name)),
            function!("Format.validate(string) -> optional<list<string>>", Cost::Validate, |run|
                [Format(format), Text(text)] => validate(run, format, text)?
            ),
        ];
    };
}

formats! {
    "dns1123Label", 30, names::dns_label;
    "dns1123Subdomain", 60, names::dns_subdomain;
    "dns1035Label", 30, names::dns1035_label;
    "dns1123LabelPrefix", 30, |text| prefix_of(text, names::dns_label);
    "dns1123SubdomainPrefix", 60, |text| prefix_of(text, names::dns_subdomain);
    "dns1035LabelPrefix", 30, |text| prefix_of(text, names::dns1035_label);
    "qualifiedName", 60, names::qualified_name;
    "labelValue", 40, names::label_value;
    "uri", 1103, |text| url::parse_request_uri(text).map(drop);
    "uuid", 70, |text| has_format(text, "uuid", "must be a UUID");
    "byte", 84, |text| has_format(text, "byte", "must be base64");
    "date", 71, |text| has_format(text, "date", "must be a date");
    "datetime", 71, |text| has_format(text, "datetime", "must be an RFC 3339 time");
}

fn has_format(text: &str, format: &str, phrase: &'static str) -> Result<(), Fault> {
    let holds = openapi::checker(format).is_some_and(|check| check(text));
    holds.then_some(()).ok_or(Fault::new(phrase))
}

fn named<'a>(run: &'a Run, name: &str) -> Value<'a> {
    run.optional(
        FORMATS
            .iter()
            .find(|format| format.name == name)
            .map(Format),
    )
}

fn validate<'a>(run: &'a Run, format: &NamedFormat, text: &str) -> Outcome<'a> {
    let Err(fault) = (format.check)(text) else {
        return Ok(Optional(None));
    };
    Ok(run.optional(Some(run.list([run.string(&fault.to_string())?])?)))
}
