//! Shared schemas, which may be built on first use.

use std::cell::RefCell;
use std::ops::Deref;
use std::sync::{Arc, LazyLock};
use std::{fmt, mem};

use crate::Schema;

/// A shared [`Schema`]. It may be built on first use, which keeps start-up short and lets a schema
/// contain itself. The memory of one that contains itself is never freed.
#[derive(Clone)]
pub struct SchemaRef(Shared);

#[derive(Clone)]
enum Shared {
    Built(Arc<Schema>),
    Lazy(Arc<Lazy>),
}

type LazySchema = LazyLock<Schema, Box<dyn FnOnce() -> Schema + Send>>;

struct Lazy(LazySchema);

impl SchemaRef {
    /// A schema that `build` makes when it is first used.
    pub fn lazy(build: impl FnOnce() -> Schema + Send + 'static) -> Self {
        Self(Shared::Lazy(Arc::new(Lazy(LazyLock::new(Box::new(build))))))
    }

    /// The schema itself, if it is built and nothing else refers to it.
    pub(crate) fn try_unwrap(self) -> Result<Schema, Self> {
        match self.0 {
            Shared::Built(schema) => Arc::try_unwrap(schema).map_err(|it| Self(Shared::Built(it))),
            lazy => Err(Self(lazy)),
        }
    }
}

impl From<Schema> for SchemaRef {
    fn from(schema: Schema) -> Self {
        Self(Shared::Built(Arc::new(schema)))
    }
}

impl Deref for SchemaRef {
    type Target = Schema;

    #[inline]
    fn deref(&self) -> &Schema {
        match &self.0 {
            Shared::Built(schema) => schema,
            Shared::Lazy(lazy) => &lazy.0,
        }
    }
}

impl fmt::Debug for SchemaRef {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Shared::Built(schema) if schema.definition.is_none() => schema.fmt(formatter),
            // It may contain itself.
            _ => formatter.write_str(&self.type_name()),
        }
    }
}

thread_local! {
    /// While a [`Lazy`] is being dropped, the others that it has released.
    static RELEASED: RefCell<Option<Vec<LazySchema>>> = const { RefCell::new(None) };
}

/// Every `$ref` is a [`Lazy`], so dropping these in a loop keeps a long chain off the stack.
impl Drop for Lazy {
    fn drop(&mut self) {
        let content = mem::replace(&mut self.0, LazyLock::new(Box::new(Schema::default)));
        // This fails only while the thread exits, and then `content` is dropped as usual.
        let _ = RELEASED.try_with(|released| {
            if let Some(queue) = &mut *released.borrow_mut() {
                return queue.push(content);
            }
            released.replace(Some(Vec::new()));
            drop(content);
            let next = || released.borrow_mut().as_mut()?.pop();
            std::iter::from_fn(next).for_each(drop);
            released.take();
        });
    }
}
