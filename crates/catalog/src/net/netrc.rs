//! User names and passwords by host, as in the `.netrc` that curl, git and Go read.

use std::path::PathBuf;
use std::{env, fmt, fs};

use base64::prelude::{BASE64_STANDARD, Engine};

/// The entries of a `.netrc`. A `default` entry is left out: it would go to any host that a project names.
#[derive(Clone, Default)]
pub struct Netrc(Vec<Machine>);

#[derive(Clone, Default)]
struct Machine {
    host: String,
    login: String,
    password: String,
}

impl Netrc {
    /// The file that `NETRC` names, or else the one in the home folder.
    pub fn path() -> PathBuf {
        let name = if cfg!(windows) { "_netrc" } else { ".netrc" };
        let at_home = || env::home_dir().unwrap_or_else(|| "~".into()).join(name);
        super::variable("NETRC").map_or_else(at_home, PathBuf::from)
    }

    /// The entries of the file at [`path`](Self::path); none if it cannot be read.
    pub(crate) fn from_env() -> Self {
        let bytes = fs::read(Self::path()).unwrap_or_default();
        Self::parse(&String::from_utf8_lossy(&bytes))
    }

    /// Reads the text of a file. What it does not understand it skips, as curl does.
    pub fn parse(text: &str) -> Self {
        let mut machines = Vec::new();
        let mut words = Words(text.trim_start_matches('\u{feff}'));
        while let Some(word) = words.next() {
            match (word.as_str(), machines.last_mut()) {
                ("machine", _) => machines.push(Machine {
                    host: words.next().unwrap_or_default(),
                    ..Machine::default()
                }),
                ("default", _) => machines.push(Machine::default()),
                ("login", Some(last)) => last.login = words.next().unwrap_or_default(),
                ("password", Some(last)) => last.password = words.next().unwrap_or_default(),
                ("account", _) => drop(words.next()),
                ("macdef", _) => words.skip_lines(|line| !line.trim().is_empty()),
                (comment, _) if comment.starts_with('#') => words.skip_lines(|_| false),
                _ => {}
            }
        }
        Self(machines)
    }

    /// The value of `Authorization` for `host`.
    pub(crate) fn authorization(&self, host: &str) -> Option<String> {
        let found = self
            .0
            .iter()
            .find(|it| it.host.eq_ignore_ascii_case(host))?;
        let pair = BASE64_STANDARD.encode(format!("{}:{}", found.login, found.password));
        Some(format!("Basic {pair}"))
    }
}

impl fmt::Debug for Netrc {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Netrc").finish_non_exhaustive()
    }
}

/// The words of a text. One in double quotes may have spaces, and `\` before a quote.
struct Words<'a>(&'a str);

impl Words<'_> {
    /// Skips the rest of this line, and then the lines that `is_skipped`.
    fn skip_lines(&mut self, is_skipped: fn(&str) -> bool) {
        let lines = self.0.split_inclusive('\n').enumerate();
        let skipped = lines.take_while(|(number, line)| *number == 0 || is_skipped(line));
        self.0 = &self.0[skipped.map(|(_, line)| line.len()).sum()..];
    }
}

impl Iterator for Words<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let text = self.0.trim_start();
        let Some(quoted) = text.strip_prefix('"') else {
            let word = text.split_whitespace().next()?;
            self.0 = &text[word.len()..];
            return Some(word.to_owned());
        };
        let (mut word, mut rest) = (String::new(), quoted.chars());
        while let Some(next) = rest.next().filter(|&it| it != '"') {
            word.extend(if next == '\\' {
                rest.next()
            } else {
                Some(next)
            });
        }
        self.0 = rest.as_str();
        Some(word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_file_as_people_write_it() {
        let netrc = Netrc::parse(
            "\u{feff}# machine a.io login old\r\nmachine A.io\r\n  login me\r\n  password #1\r\n\
             macdef init\nmachine b.io login macro\n\n\
             machine b.io password \"two \\\"words\" account login login you\n\
             machine a.io login second\ndefault login anyone password anywhere\n",
        );
        let pair = |host| {
            let header = netrc.authorization(host)?;
            String::from_utf8(BASE64_STANDARD.decode(&header["Basic ".len()..]).ok()?).ok()
        };
        assert_eq!(pair("a.io").unwrap(), "me:#1");
        assert_eq!(pair("b.io").unwrap(), "you:two \"words");
        assert_eq!(pair("c.io"), None);
    }
}
