//! Known answers. The tests of `kubemodel-cel` also hold these parsers to a real server's.

mod addresses;
mod names;
mod patterns;
mod quantities;
mod robustness;
mod times;
