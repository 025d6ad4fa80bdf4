//! One file of the input, and what the first reading learns of it.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use kubemodel_check::File;
use kubemodel_files::Found;

use super::Selection;

/// One file, or standard input.
#[derive(Debug)]
pub(crate) struct InputFile {
    pub found: Found,
    other_name: Option<Box<str>>,
    unsaved: Option<Arc<str>>,
    /// Whether it is a link to a file that must not be read.
    pub is_out_of_bounds: bool,
    /// Whether it may be skipped.
    pub is_optional: bool,
    pub has_documents: Flag,
    pub has_manifests: Flag,
    pub may_hold_a_secret: Flag,
}

/// Something about a whole file, which any of the threads that scan it may find out.
#[derive(Debug, Default)]
pub(crate) struct Flag(AtomicBool);

impl Flag {
    pub fn set_if(&self, found: bool) {
        if found {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl InputFile {
    pub fn new(found: Found, selection: &Selection) -> Self {
        Self {
            other_name: selection.other_name(&found),
            unsaved: selection.unsaved_text(&found),
            is_out_of_bounds: selection.is_out_of_bounds(&found),
            is_optional: selection.skip_other_files && found.depth > 0,
            found,
            has_documents: Flag::default(),
            has_manifests: Flag::default(),
            may_hold_a_secret: Flag::default(),
        }
    }

    /// The file as the judge knows it. Only call this once all of it has been scanned.
    pub fn describe(&self) -> Arc<File> {
        Arc::new(File {
            name: match &self.other_name {
                Some(name) => name.to_string(),
                None => self.found.path.to_string_lossy().into_owned(),
            },
            is_optional: self.is_optional,
            may_hold_a_secret: self.may_hold_a_secret.is_set(),
        })
    }

    pub fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        if let Some(text) = &self.unsaved {
            return Ok(Box::new(io::Cursor::new(Arc::<[u8]>::from(Arc::clone(
                text,
            )))));
        }
        if self.found.is_stdin() {
            return Ok(Box::new(io::stdin()));
        }
        Ok(Box::new(std::fs::File::open(&self.found.path)?))
    }
}
