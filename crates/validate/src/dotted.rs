//! How rules write a chain of fields.

/// The names in a chain such as `template.spec`.
#[inline]
pub(crate) fn dotted(names: &str) -> impl Iterator<Item = &str> {
    // An array of characters is tested in place; one alone costs a call to memchr for each name.
    names.split(['.'])
}
