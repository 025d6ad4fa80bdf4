//! Compares every field of two kinds but the descriptions, without the writer of the compact form.

use std::collections::HashSet;

use kubemodel_schema::{Kind, Schema, SchemaRef};

#[track_caller]
pub fn assert_same(compact: &Kind, original: &Kind) {
    let without_schema = |kind: &Kind| {
        let schema = Schema::default().into();
        format!(
            "{:?}",
            Kind {
                schema,
                ..kind.clone()
            }
        )
    };
    assert_eq!(without_schema(compact), without_schema(original));
    let mut pending = vec![(compact.schema.clone(), original.schema.clone())];
    let mut seen = HashSet::new();
    while let Some((a, b)) = pending.pop() {
        if seen.insert((&raw const *a, &raw const *b)) {
            let ((a, a_children), (b, b_children)) = (split(&a), split(&b));
            assert_eq!(a, b, "in {original}");
            pending.extend(a_children.into_iter().zip(b_children));
        }
    }
}

/// The schema's own fields as text, and the schemas within it.
fn split(schema: &Schema) -> (String, Vec<SchemaRef>) {
    let (mut children, blank) = (Vec::new(), SchemaRef::from(Schema::default()));
    let mut take = |child: &SchemaRef| {
        children.push(child.clone());
        blank.clone()
    };
    let mut own = schema.map_children(&mut take);
    let limits = own.constraints.get_or_insert_default();
    let lists = [&mut limits.all_of, &mut limits.any_of, &mut limits.one_of];
    for branch in lists.into_iter().flatten().chain(&mut limits.not) {
        *branch = take(branch);
    }
    own.description = None;
    own.properties
        .iter_mut()
        .for_each(|it| it.description = None);
    (format!("{own:?}"), children)
}
