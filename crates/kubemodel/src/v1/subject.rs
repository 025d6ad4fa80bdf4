//! Where a model's schema is.

/// What a value is to be validated as.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// A built-in or bundled kind, by `apiVersion` and `kind`.
    Known(&'a str, &'a str),
    /// What these keys lead to. Among definitions, the first is an id.
    Within(&'static Schemas, &'static [&'static str]),
}

/// The schemas of one `models!`, read on first use.
pub struct Schemas {
    #[cfg_attr(not(feature = "validate"), expect(dead_code))]
    pub(crate) whereabouts: Whereabouts,
    #[cfg(feature = "validate")]
    pub(crate) loaded: std::sync::OnceLock<Result<crate::verdict::Loaded, crate::Error>>,
}

#[cfg_attr(not(feature = "validate"), expect(dead_code))]
pub(crate) enum Whereabouts {
    Kind(&'static str),
    Definitions(&'static str),
    Known(&'static str, &'static str),
    Family(&'static str),
}

impl Schemas {
    pub const fn kind(json: &'static str) -> Self {
        Self::new(Whereabouts::Kind(json))
    }

    pub const fn definitions(json: &'static str) -> Self {
        Self::new(Whereabouts::Definitions(json))
    }

    pub const fn known(api_version: &'static str, kind: &'static str) -> Self {
        Self::new(Whereabouts::Known(api_version, kind))
    }

    pub const fn family(name: &'static str) -> Self {
        Self::new(Whereabouts::Family(name))
    }

    const fn new(whereabouts: Whereabouts) -> Self {
        Self {
            whereabouts,
            #[cfg(feature = "validate")]
            loaded: std::sync::OnceLock::new(),
        }
    }
}
