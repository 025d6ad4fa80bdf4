//! The command line, run as users run it.

mod forecast;
mod project;
