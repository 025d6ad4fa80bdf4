//! The command line, run as users run it.

mod forecast;
mod folder;
mod kubeconform;
mod project;
mod validate;
