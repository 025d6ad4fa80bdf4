//! The neighbours of an input that is in a spool, parsed when a rule asks for them.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kubemodel_check::{Neighbour, Neighbours, fingerprint};
use kubemodel_validate::ObjectKey;

use super::Input;

/// Less text than this is parsed again for each object that refers to it.
const WORTH_KEEPING_BYTES: usize = 2 << 10;

/// The cache starts again once it holds the neighbours from this much text.
const CACHE_BYTES: usize = 8 << 20;

pub(crate) struct SpooledNeighbours<'a> {
    input: &'a Input,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    cache: HashMap<u64, Option<Arc<Neighbour>>>,
    cached_bytes: usize,
    error: Option<io::Error>,
}

impl<'a> SpooledNeighbours<'a> {
    pub fn new(input: &'a Input) -> Self {
        Self {
            input,
            state: Mutex::default(),
        }
    }

    /// Fails if the spool could not be read, since a verdict may then have missed a neighbour.
    pub fn take_error(&self) -> io::Result<()> {
        self.state().error.take().map_or(Ok(()), Err)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Neighbours for SpooledNeighbours<'_> {
    fn find(&self, key: &ObjectKey) -> Option<Arc<Neighbour>> {
        let key = fingerprint(key);
        if let Some(cached) = self.state().cache.get(&key) {
            return cached.clone();
        }
        let locations = self.input.index.copies(key);
        let bytes: usize = locations.iter().map(|it| it.length as usize).sum();
        let load = |location| {
            let loaded = self.input.load(location);
            Neighbour::with_text(loaded.map_err(|it| self.state().error = Some(it)).ok()??)
        };
        // A patch among the copies means that what is applied is not known.
        let copies: Option<Vec<_>> = locations.into_iter().map(load).collect();
        let neighbour = copies.and_then(Neighbour::only).map(Arc::new);
        if bytes >= WORTH_KEEPING_BYTES {
            let mut state = self.state();
            if state.cached_bytes > CACHE_BYTES {
                state.cache.clear();
                state.cached_bytes = 0;
            }
            // No one neighbour may fill the cache, or it would be parsed again and again.
            state.cached_bytes += bytes.min(CACHE_BYTES / 8);
            state.cache.insert(key, neighbour.clone());
        }
        neighbour
    }
}
