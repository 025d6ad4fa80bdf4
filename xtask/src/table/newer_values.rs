//! The known values that releases without a packaged server have added.
//!
//! k8s-openapi has no enums, so these are the new constants in the `types.go` files of `k8s.io/api`.
//! A row can go once a server of its release is asked.

/// The API group as the table spells it, the type, its field, and the values.
const ADDED: [(&str, &str, &str, &[&str]); 4] = [
    // 1.35
    ("core", "Toleration", "operator", &["Gt", "Lt"]),
    ("resource", "DeviceTaint", "effect", &["None"]),
    ("resource", "DeviceToleration", "effect", &["None"]),
    // 1.37
    ("apps", "StatefulSetUpdateStrategy", "type", &["Recreate"]),
];

/// The values added to `field` of the definition with the short id `id`, in any API version.
pub(super) fn of(id: &str, field: &str) -> &'static [&'static str] {
    let mut parts = id.split('.');
    let (group, name) = (parts.next(), parts.next_back());
    let mut rows = ADDED.iter();
    let row = rows.find(|row| (Some(row.0), Some(row.1), row.2) == (group, name, field));
    row.map_or(&[], |row| row.3)
}
