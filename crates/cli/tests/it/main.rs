//! The command line, run as users run it.

mod folder;
mod forecast;
mod inspect;
mod generate;
mod kubeconform;
mod project;
mod rendered;
mod surface;
mod validate;
