//! The command line, run as users run it.

mod folder;
mod forecast;
mod kubeconform;
mod project;
mod validate;
