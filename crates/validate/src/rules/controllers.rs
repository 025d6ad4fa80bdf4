//! What the controllers and webhooks of the bundled families object to.

use super::rules;

rules! {}
