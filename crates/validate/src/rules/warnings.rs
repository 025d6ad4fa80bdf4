//! What the API server stores, but warns of or drops.

use super::rules;

rules! {}
