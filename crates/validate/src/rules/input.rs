//! kubemodel's own rules, about the input itself.

use super::rules;

rules! {}
