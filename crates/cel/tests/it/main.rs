//! Rules with known answers, checked offline and against a real API server.

mod bindings;
mod corpus;
mod limits;
mod mutation;
mod robustness;
mod server;
mod table;
mod transitions;
