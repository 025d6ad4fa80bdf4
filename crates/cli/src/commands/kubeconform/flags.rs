//! kubeconform's flags, which take one dash or two, as Go's do.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, Parser, ValueEnum};
use regex::Regex;

/// Run a kubeconform command line. Every flag also takes a single dash
#[derive(Parser)]
#[command(
    bin_name = "kubemodel kubeconform",
    no_binary_name = true,
    args_override_self = true,
    max_term_width = 100
)]
pub struct Flags {
    /// Files and folders; standard input if there are none, or for -
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Refuse unknown fields and duplicate keys
    #[arg(long)]
    pub strict: bool,

    /// Skip kinds that have no schema
    #[arg(long)]
    pub ignore_missing_schemas: bool,

    /// Skip these kinds, each written KIND or APIVERSION/KIND
    #[arg(
        long,
        value_name = "KINDS",
        default_value = "",
        hide_default_value = true
    )]
    pub skip: String,

    /// Fail these kinds, written likewise
    #[arg(
        long,
        value_name = "KINDS",
        default_value = "",
        hide_default_value = true
    )]
    pub reject: String,

    /// Leave out the paths that this regular expression finds a match in
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    pub ignore_filename_pattern: Vec<Regex>,

    /// The Kubernetes release: X.Y.Z, or master
    #[arg(long, value_name = "VERSION", default_value = "master", value_parser = full_version)]
    pub kubernetes_version: String,

    /// Where to look for schemas, in order: `default`, or a template of a path or URL
    #[arg(long, value_name = "LOCATION", default_value = "default")]
    pub schema_location: Vec<String>,

    /// Keep downloaded schemas in this folder
    #[arg(long, value_name = "FOLDER")]
    pub cache: Option<OsString>,

    /// The form of the report
    #[arg(long, value_enum, value_name = "FORMAT", default_value_t)]
    pub output: Output,

    /// End with the counts
    #[arg(long)]
    pub summary: bool,

    /// Also report what is valid or skipped
    #[arg(long)]
    pub verbose: bool,

    /// Stop at the first failure
    #[arg(long)]
    pub exit_on_error: bool,

    /// How many threads to use, at most
    #[arg(long = "n", value_name = "N")]
    pub workers: Option<usize>,

    /// Say on standard error where each schema came from
    #[arg(long)]
    pub debug: bool,

    /// Has no effect: certificates are always verified
    #[arg(long)]
    pub insecure_skip_tls_verify: bool,

    /// Print the version
    #[arg(long = "v")]
    pub version: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Output {
    #[default]
    Text,
    Pretty,
    Json,
    Junit,
    Tap,
}

impl Flags {
    pub fn from_words(words: Vec<OsString>) -> Result<Self, clap::Error> {
        let command = Self::command().mut_args(with_optional_value);
        let is_flag = |name: &str| {
            name == "help"
                || command
                    .get_arguments()
                    .any(|arg| arg.get_long() == Some(name))
        };
        let with_two_dashes = |word: OsString| {
            let name = word
                .to_str()
                .and_then(|word| word.strip_prefix('-')?.split('=').next());
            match name {
                Some("-h") => "--help".into(),
                // An unknown flag gets its second dash too, so that the complaint names all of it.
                Some(name)
                    if is_flag(name)
                        || (name.len() > 1 && name.starts_with(char::is_alphabetic)) =>
                {
                    [OsString::from("-"), word].into_iter().collect()
                }
                _ => word,
            }
        };
        let words: Vec<OsString> = words.into_iter().map(with_two_dashes).collect();
        Self::from_arg_matches(&command.try_get_matches_from(words)?)
    }
}

/// Go's switches take `-flag`, `-flag=true` and `-flag=false`.
fn with_optional_value(arg: Arg) -> Arg {
    if !matches!(arg.get_action(), ArgAction::SetTrue) {
        return arg;
    }
    arg.action(ArgAction::Set)
        .value_parser(BoolishValueParser::new())
        .value_name("BOOL")
        .num_args(0..=1)
        .require_equals(true)
        .default_value("false")
        .default_missing_value("true")
        .hide_default_value(true)
        .hide_possible_values(true)
}

fn full_version(text: &str) -> Result<String, &'static str> {
    let parts: Vec<_> = text.split('.').map(str::parse::<u16>).collect();
    match parts[..] {
        [Ok(_), Ok(_), Ok(_)] => Ok(text.into()),
        _ if text == "master" => Ok(text.into()),
        _ => Err("expected `master`, or three numbers as in 1.34.0"),
    }
}
