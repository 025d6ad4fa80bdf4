//! A field as Rust has it.

use super::code::BreakableLine;
use super::idents;
use super::scope::{Scope, has_default, is_recursive};
use crate::plan::{BuiltIn, Field, OBJECT_META, PlaceId, Ty};

pub(super) struct Member<'a> {
    pub field: &'a Field,
    pub ident: String,
    /// The runtime's word for how it may be absent or null.
    presence: &'static str,
    /// What its setter takes.
    pub input: String,
    /// Its type.
    pub ty: String,
    /// Its type without the `Option`.
    pub value_ty: String,
}

impl<'a> Member<'a> {
    pub fn new(scope: &Scope, parent: PlaceId, field: &'a Field) -> Self {
        let (plan, schema) = (scope.plan, &field.property.schema);
        let is_metadata = plan[parent].kind.is_some() && field.property.name == "metadata";
        // kube needs k8s-openapi's type there, even if the source defines its own.
        let object_meta = Ty::BuiltIn(BuiltIn {
            id: OBJECT_META.into(),
            since: None,
        });
        let value = if is_metadata { &object_meta } else { &field.ty };
        let users = field.rust_type.as_deref();
        let is_boxed = users.is_none() && is_recursive(plan, parent, value);
        let is_partial = scope.form.partial.is_some();
        let presence = match (field.required && !is_partial, schema.nullable) {
            _ if is_metadata => "implied",
            _ if users.is_some() => "custom",
            (true, true) => "nullable",
            (true, false) if !is_boxed && has_default(plan, value) => "required",
            (false, true) if schema.default.is_some() || field.required => "defaulted",
            _ => "optional",
        };
        let mut value_ty = scope.ty_around(value, users);
        if is_boxed {
            value_ty = format!("{}<{value_ty}>", scope.standard("boxed", "Box"));
        }
        let mut member = Self {
            field,
            ident: idents::field(&field.name),
            presence,
            input: scope.input(value, users),
            ty: value_ty.clone(),
            value_ty,
        };
        if member.is_option() {
            member.ty = scope.optional(&member.ty);
        }
        member
    }

    pub fn is_option(&self) -> bool {
        !matches!(self.presence, "implied" | "required")
    }

    pub fn declaration(&self) -> BreakableLine {
        (format!("pub {}:", self.ident), format!("{},", self.ty))
    }

    /// The field as the runtime's macros take it.
    pub fn signature(&self) -> String {
        format!("{}: {} {}", self.ident, self.presence, self.input)
    }
}
