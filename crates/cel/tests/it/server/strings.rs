//! The parsers of `kubemodel-formats` against Go's, which rules and formats let us reach.

use kubemodel_cel::{Budget, Program};
use kubemodel_formats::openapi;
use serde_json::{Value, json};

use super::Oracle;
use crate::mutation::{mutants, words};
use crate::table::{Setting, assert_none, yaml};

const COUNT: usize = 1500;
const PIECES: [&str; 24] = [
    " ",
    "\n",
    "\t",
    "0",
    "00",
    "9",
    "60",
    "99999999999",
    "-",
    "+",
    ".",
    ",",
    ":",
    "/",
    "%",
    "_",
    "é",
    "€",
    "A",
    "x",
    "T",
    "@",
    "(",
    "\"",
];

const TIMES: &str = "2024-02-29T23:59:59Z 1999-12-31T01:02:03.456+05:30 0001-01-01T00:00:00-24:00";
const ADDRESSES: &str =
    "10.0.0.255 ::1 2001:db8:0:0:1:0:0:1 ::ffff:1.2.3.4 1:2:3:4:5:6:7:: 1:2:3:4:5:6:1.2.3.4";
const RANGES: &str = "10.1.2.3/32 0.0.0.0/0 2001:db8::1/128 ::ffff:1.2.3.0/120";
const URLS: &str = "https://me:pw@example.com:80/a%20b/c?x=1&y=%41#top http://[fe80::1%25en0]:8/ /a//b mailto:me * a://%c3%a9";
const DURATIONS: &str = "1h30m -1.5s 0 .5ms 2562047h47m 10µs 3days 1w2d 5Minutes";
const UUIDS: &str = "01234567-89ab-3def-8123-456789ABCDEF 0123456789ab4defb123456789abcdef 01234567-89ab-5def-9123-456789abcdef";
const ISBNS: &str = "0-306-40615-2 080442957X 978-0-306-40615-7";
const NAMES: &str =
    "a a-b web-0.example.com a-very-long-label-that-reaches-the-limit-of-sixty-three-letters";
const PATTERNS: &str = r"^a(b|c)*?$ [^a-c\d]{2,3} (?i:É)\w+\b \Qa.\E+|\x41\101 [[:alpha:]-]+[]a] \pL\p{Greek}?\PN
    (?P<n>a{1}){0,500} (?s-m).\z a{,2}\{ (?U)\S+\s [\W_][^\D] (?m)^.$ \B.\A \p{^Lu}\x{e9} (?i)[k-s]+ [a\-\]]";

const FORMATS: [(&str, &str); 26] = [
    ("bsonobjectid", "0123456789abcdefABCDEF01"),
    ("byte", "YQ== YWI= a+/9 YWJjZA=="),
    ("cidr", RANGES),
    (
        "creditcard",
        "4111-1111-1111-1111 378282246310005 30569309025904 6011111111111117",
    ),
    ("date", "2024-02-29 0000-12-31"),
    ("date-time", TIMES),
    ("duration", DURATIONS),
    (
        "email",
        r#"a.b@example.com Me<a@b> "a\"b"@[1.2.3.4] a@b(c) g:a@b; "M"e(x)<a@b>"#,
    ),
    ("hexcolor", "#fff A0b1C2"),
    ("hostname", NAMES),
    ("ipv4", ADDRESSES),
    ("ipv6", ADDRESSES),
    ("isbn", ISBNS),
    ("isbn-10", ISBNS),
    ("isbn13", ISBNS),
    ("k8s-short-name", NAMES),
    (
        "mac",
        "01:23:45:67:89:ab 01-23-45-67-89-AB-cd-ef 0123.4567.89ab",
    ),
    ("rgbcolor", "rgb(0,25,255)"),
    ("ssn", "123-45-6789"),
    ("uri", URLS),
    ("uuid", UUIDS),
    ("uuid3", UUIDS),
    ("uuid4", UUIDS),
    ("uuid5", UUIDS),
    ("int32", "1"),
    ("UUID", "1"),
];

/// Expressions that show what a parser made of `self`.
const READINGS: [(&str, &str); 14] = [
    (
        "[quantity(self).isInteger(), quantity(self).compareTo(quantity('1.5Ki')), sign(quantity(self).sub(1))]",
        "1.5Ki 1536 +1e3 999m 1E 7Pi .5u 1.n 12345678901234567890",
    ),
    ("[int(duration(self))]", DURATIONS),
    ("[timestamp(self), int(timestamp(self))]", TIMES),
    ("[string(ip(self))]", ADDRESSES),
    ("[string(cidr(self).masked())]", RANGES),
    (
        "[url(self)].map(u, [u.getScheme(), u.getHost(), u.getPort(), u.getEscapedPath()])",
        URLS,
    ),
    (
        "[url(self).getQuery().size(), url(self).getHostname().size()]",
        URLS,
    ),
    (
        "[isSemver(self), semver(self, true).compareTo(semver('1.2.3-b.2'))]",
        "1.2.3-b.10+x v01.2 1.2.3-0a 1",
    ),
    ("[double(self)]", "1.5e3 -Inf nan 0x1.8p-1 .5"),
    ("[int(self), uint(self)]", "9223372036854775807 -0"),
    (
        "[format.qualifiedName().validate(self).hasValue(), format.labelValue().validate(self).hasValue()]",
        "example.com/A_b.c a",
    ),
    (
        "[format.dns1035LabelPrefix().validate(self).hasValue(), format.dns1123SubdomainPrefix().validate(self).hasValue()]",
        "a- a.b-",
    ),
    ("'ab a.. AAé\\nÉk_9 {]-'.findAll(self)", PATTERNS),
    ("'abc a.AA\\nKs_9 {,2}]-'.findAll(self)", PATTERNS),
];

fn list_of(items: Value) -> Value {
    json!({"type": "array", "maxItems": 100, "items": items})
}

/// What the server says of each of `texts` as an item of the field at `index`.
fn complaints(oracle: &Oracle, index: usize, texts: &[String]) -> Vec<Option<String>> {
    let ask = |texts: &[String]| {
        let causes = oracle.offer(index, json!(texts));
        (0..texts.len()).map(move |item| {
            causes
                .about(&format!("f{index}[{item}]"))
                .map(str::to_owned)
        })
    };
    texts.chunks(100).flat_map(ask).collect()
}

#[test]
#[ignore = "needs kube-apiserver"]
fn formats_take_the_same_strings() {
    let mut oracle = Oracle::start();
    oracle
        .install(&FORMATS.map(|(format, _)| list_of(json!({"type": "string", "format": format}))));
    assert_none(
        FORMATS
            .iter()
            .enumerate()
            .flat_map(|(index, (format, seeds))| {
                let texts = mutants(&words(seeds), &PIECES, COUNT);
                let answers = complaints(&oracle, index, &texts).into_iter().zip(texts);
                answers.filter_map(move |(complaint, text)| {
                    let ours = openapi::checker(format).is_none_or(|check| check(&text));
                    (ours != complaint.is_none())
                        .then(|| format!("{format} {text:?}: we say {ours}"))
                })
            }),
    );
}

#[test]
#[ignore = "needs kube-apiserver"]
fn parsers_read_the_same_values() {
    let mut oracle = Oracle::start();
    let sources = READINGS.map(|(reading, _)| format!("'read %s.'.format([{reading}])"));
    oracle.install(&sources.each_ref().map(|source| {
        let rule = json!({"rule": "false", "message": "unreadable", "messageExpression": source});
        list_of(json!({"type": "string", "maxLength": 200, "x-kubernetes-validations": [rule]}))
    }));
    let mut differences = Vec::new();
    for (index, (reading, seeds)) in READINGS.into_iter().enumerate() {
        let program = Program::compile(&sources[index]).unwrap();
        let mut texts = mutants(&words(seeds), &PIECES, COUNT);
        // The server would spend minutes on the digits of such a quantity.
        texts.retain(|text| {
            !reading.contains("quantity")
                || text.split(['e', 'E']).skip(1).all(|power| power.len() < 4)
        });
        for (theirs, text) in complaints(&oracle, index, &texts).into_iter().zip(texts) {
            let setting = Setting::new(yaml("{type: string}"), text.as_str().into());
            let ours = program.message(&setting.subject(), &mut Budget::new());
            // Go's strings can hold bytes that are not UTF-8, and ours cannot.
            if ours
                .as_ref()
                .is_ok_and(|text| text.contains(char::REPLACEMENT_CHARACTER))
            {
                continue;
            }
            if !theirs
                .as_ref()
                .is_some_and(|said| said.ends_with(ours.as_deref().unwrap_or("unreadable")))
            {
                differences.push(format!("{text:?}: we say {ours:?}, the server {theirs:?}"));
            }
        }
    }
    assert_none(differences);
}
