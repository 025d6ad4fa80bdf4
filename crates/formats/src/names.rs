//! The grammars of names, keys and labels.

pub use crate::Fault;
use crate::fault::ensure;

const LABEL_LENGTH: usize = 63;
const DOMAIN_LENGTH: usize = 253;

/// The characters that a kind of name is made of: digits, letters and some punctuation.
struct Alphabet {
    uppercase: bool,
    punctuation: &'static str,
}

const LABEL: Alphabet = Alphabet::lowercase("-");
const DOMAIN: Alphabet = Alphabet::lowercase("-.");
const KEY: Alphabet = Alphabet::any_case("-_.");

impl Alphabet {
    const fn lowercase(punctuation: &'static str) -> Self {
        Self {
            uppercase: false,
            punctuation,
        }
    }

    const fn any_case(punctuation: &'static str) -> Self {
        Self {
            uppercase: true,
            punctuation,
        }
    }

    fn has(&self, c: char) -> bool {
        matches!(c, 'a'..='z' | '0'..='9')
            || (self.uppercase && c.is_ascii_uppercase())
            || self.punctuation.bytes().any(|mark| char::from(mark) == c)
    }

    /// Checks that `text` is 1 to `limit` characters of this alphabet.
    #[inline(always)]
    fn spells(&self, text: &str, limit: usize) -> Result<(), Fault> {
        if (1..=limit).contains(&text.len()) && text.bytes().all(|it| self.has(it.into())) {
            return Ok(());
        }
        self.fault(text, limit)
    }

    #[cold]
    fn fault(&self, text: &str, limit: usize) -> Result<(), Fault> {
        not_empty(text)?;
        if let Some(other) = text.chars().find(|&c| !self.has(c)) {
            let case = if self.uppercase { "" } else { "lowercase " };
            let marks: Vec<_> = self.punctuation.chars().map(|c| format!("'{c}'")).collect();
            let marks = marks.join(" ");
            return Err(Fault::new(format!(
                "must not contain {other:?}: use {case}letters, digits and {marks}"
            )));
        }
        if text.len() > limit {
            let length = text.len();
            return Err(Fault::new(format!(
                "must be at most {limit} characters long, not {length}"
            )));
        }
        Ok(())
    }
}

fn not_empty(text: &str) -> Result<(), Fault> {
    ensure(!text.is_empty(), "must not be empty")
}

fn has_plain_ends(text: &str) -> bool {
    let plain = |c: char| c.is_ascii_alphanumeric();
    text.starts_with(plain) && text.ends_with(plain)
}

fn plain_ends(text: &str) -> Result<(), Fault> {
    ensure(
        has_plain_ends(text),
        "must start and end with a letter or digit",
    )
}

fn plain_parts<'a>(mut parts: impl Iterator<Item = &'a str>) -> Result<(), Fault> {
    ensure(
        parts.all(has_plain_ends),
        "must have a letter or digit on both sides of each '.'",
    )
}

fn no_leading_digit(text: &str) -> Result<(), Fault> {
    ensure(
        !text.starts_with(|c: char| c.is_ascii_digit()),
        "must not start with a digit",
    )
}

fn stays_in_folder(text: &str) -> Result<(), Fault> {
    ensure(
        text != "." && !text.starts_with(".."),
        "must not be '.' or start with '..'",
    )
}

/// An RFC 1123 label: the name of a namespace, container or volume.
pub fn dns_label(text: &str) -> Result<(), Fault> {
    LABEL.spells(text, LABEL_LENGTH)?;
    plain_ends(text)
}

/// An RFC 1035 label, which starts with a letter: the name of a Service.
pub fn dns1035_label(text: &str) -> Result<(), Fault> {
    dns_label(text)?;
    no_leading_digit(text)
}

/// An RFC 1123 subdomain: the name of most objects. Its labels may be of any length.
pub fn dns_subdomain(text: &str) -> Result<(), Fault> {
    DOMAIN.spells(text, DOMAIN_LENGTH)?;
    plain_ends(text)?;
    plain_parts(text.split(['.']))
}

/// A subdomain whose labels may contain or start with an underscore: a DNS search domain.
pub fn dns_subdomain_with_underscore(text: &str) -> Result<(), Fault> {
    Alphabet::lowercase("-_.").spells(text, DOMAIN_LENGTH)?;
    let mut parts = text
        .split('.')
        .map(|part| part.strip_prefix('_').unwrap_or(part));
    ensure(
        parts.all(has_plain_ends),
        "must have parts that start and end with a letter or digit, after an optional '_'",
    )
}

/// `*.` and a subdomain.
pub fn wildcard_dns_subdomain(text: &str) -> Result<(), Fault> {
    let domain = text.strip_prefix("*.");
    let domain = domain.ok_or(Fault::new("must start with '*.', as in *.example.com"))?;
    dns_subdomain(domain)?;
    ensure(
        text.len() <= DOMAIN_LENGTH,
        "must be at most 253 characters long",
    )
}

/// Checks the start of a name, such as `generateName`, which may end in a dash.
pub fn prefix_of(text: &str, name: impl Fn(&str) -> Result<(), Fault>) -> Result<(), Fault> {
    match text.strip_suffix('-') {
        // The server puts one letter instead of the dash and of the character before it.
        Some(rest) if !rest.is_empty() && rest.is_char_boundary(rest.len() - 1) => {
            name(&format!("{}a", &rest[..rest.len() - 1]))
        }
        _ => name(text),
    }
}

/// A name with an optional domain before a slash: the key of a label, a finalizer.
pub fn qualified_name(text: &str) -> Result<(), Fault> {
    let name = |name| {
        KEY.spells(name, LABEL_LENGTH)
            .and_then(|()| plain_ends(name))
    };
    let Some((prefix, rest)) = text.split_once('/') else {
        return name(text);
    };
    ensure(!rest.contains('/'), "must contain at most one '/'")?;
    dns_subdomain(prefix).map_err(|fault| fault.in_part("a prefix"))?;
    name(rest).map_err(|fault| fault.in_part("a name after the '/'"))
}

/// The value of a label, which may be empty.
pub fn label_value(text: &str) -> Result<(), Fault> {
    if text.is_empty() {
        return Ok(());
    }
    KEY.spells(text, LABEL_LENGTH)?;
    plain_ends(text)
}

/// Anything that can stand as one segment of a URL's path: the name of a Role. It may be empty.
pub fn path_segment(text: &str) -> Result<(), Fault> {
    ensure(!matches!(text, "." | ".."), "must not be '.' or '..'")?;
    path_segment_prefix(text)
}

/// The start of a [`path_segment`].
pub fn path_segment_prefix(text: &str) -> Result<(), Fault> {
    ensure(!text.contains(['/', '%']), "must not contain '/' or '%'")
}

/// An IANA service name: the name of a container's port.
pub fn port_name(text: &str) -> Result<(), Fault> {
    LABEL.spells(text, 15)?;
    plain_ends(text)?;
    ensure(
        text.contains(|c: char| c.is_ascii_lowercase()),
        "must contain a letter",
    )?;
    ensure(!text.contains("--"), "must not contain '--'")
}

/// A key of a ConfigMap or Secret.
pub fn config_key(text: &str) -> Result<(), Fault> {
    KEY.spells(text, DOMAIN_LENGTH)?;
    stays_in_folder(text)
}

/// The name of an environment variable, as servers before 1.32 want it.
pub fn env_var_name(text: &str) -> Result<(), Fault> {
    KEY.spells(text, usize::MAX)?;
    no_leading_digit(text)?;
    stays_in_folder(text)
}

/// The name of an environment variable, as servers since 1.32 want it.
pub fn relaxed_env_var_name(text: &str) -> Result<(), Fault> {
    not_empty(text)?;
    match text.chars().find(|&c| c == '=' || !matches!(c, ' '..='~')) {
        Some(other) => Err(Fault::new(format!(
            "must not contain {other:?}: use printable ASCII other than '='"
        ))),
        None => Ok(()),
    }
}

/// An identifier in C.
pub fn c_identifier(text: &str) -> Result<(), Fault> {
    Alphabet::any_case("_").spells(text, usize::MAX)?;
    no_leading_digit(text)
}

/// The name of an HTTP header.
pub fn http_header_name(text: &str) -> Result<(), Fault> {
    Alphabet::any_case("-").spells(text, usize::MAX)
}

/// Digits and a percent sign.
pub fn percent(text: &str) -> Result<(), Fault> {
    let digits = text.strip_suffix('%').unwrap_or_default();
    ensure(
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()),
        "must be a whole percentage, such as 25%",
    )
}

/// A subdomain of at least three labels.
pub fn fully_qualified_name(text: &str) -> Result<(), Fault> {
    dns_subdomain(text)?;
    ensure(
        text.split('.').count() >= 3,
        "must have at least three parts, as in name.example.com",
    )
}

/// A domain of at least two labels, with or without the final dot.
pub fn fully_qualified_domain_name(text: &str) -> Result<(), Fault> {
    let domain = text.strip_suffix('.').unwrap_or(text);
    dns_subdomain(domain)?;
    ensure(
        domain.contains('.'),
        "must have at least two parts, as in example.com",
    )?;
    let labels = domain.split('.').try_for_each(dns_label);
    labels.map_err(|fault| fault.in_part("a part"))
}

/// A domain, a slash and a path: the name of a controller.
pub fn domain_prefixed_path(text: &str) -> Result<(), Fault> {
    let parts = text.split_once('/');
    let (domain, path) = parts.ok_or(Fault::new(
        "must be a domain and a path, as in example.com/name",
    ))?;
    dns_subdomain(domain).map_err(|fault| fault.in_part("a domain"))?;
    let path = Alphabet::any_case("/-._~%!$&'()*+,;=:").spells(path, usize::MAX);
    path.map_err(|fault| fault.in_part("a path"))
}
