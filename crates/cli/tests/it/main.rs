//! The command line, run as users run it.

mod folder;
mod forecast;
mod generate;
mod inspect;
mod kubeconform;
mod project;
mod rendered;
mod surface;
mod validate;
