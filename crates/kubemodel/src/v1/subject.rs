//! Where a model's schema is.

/// What a value is to be validated as.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// A built-in or bundled kind, by `apiVersion` and `kind`.
    Known(&'a str, &'a str),
    /// Whatever the value's own `apiVersion` and `kind` say, as for a manifest.
    Declared,
    /// A nested built-in type, by its short id.
    BuiltInPart(&'static str),
    /// What these keys lead to. Among definitions, the first is an id.
    Within(&'static Schemas, &'static [&'static str]),
}

/// The schemas of one `models!`, read on first use.
pub struct Schemas {
    #[cfg_attr(not(feature = "validate"), expect(dead_code))]
    pub(crate) source: SchemaSource,
    #[cfg(feature = "validate")]
    pub(crate) loaded: std::sync::OnceLock<Result<crate::schemas::Loaded, crate::Error>>,
}

#[cfg_attr(not(feature = "validate"), expect(dead_code))]
pub(crate) enum SchemaSource {
    Kind(&'static str),
    Definitions(&'static str),
    Known(&'static str, &'static str),
    Family(&'static str),
}

impl Schemas {
    pub const fn kind(json: &'static str) -> Self {
        Self::new(SchemaSource::Kind(json))
    }

    pub const fn definitions(json: &'static str) -> Self {
        Self::new(SchemaSource::Definitions(json))
    }

    pub const fn known(api_version: &'static str, kind: &'static str) -> Self {
        Self::new(SchemaSource::Known(api_version, kind))
    }

    pub const fn family(name: &'static str) -> Self {
        Self::new(SchemaSource::Family(name))
    }

    const fn new(source: SchemaSource) -> Self {
        Self {
            source,
            #[cfg(feature = "validate")]
            loaded: std::sync::OnceLock::new(),
        }
    }
}
