//! `oldSelf`, resource roots and messages.

use kubemodel_cel::{Budget, Program, Subject};

use crate::table::{Setting, yaml};

fn holds(rule: &str, subject: Subject<'_>) -> bool {
    Program::compile(rule)
        .unwrap()
        .test(&subject, &mut Budget::new())
        .unwrap()
}

#[test]
fn only_a_free_old_self_makes_a_transition_rule() {
    let uses = |rule| Program::compile(rule).unwrap().uses_old_self();
    assert!(uses("true || self == oldSelf"));
    assert!(!uses(
        "self.oldSelf == 'oldSelf' && [1].all(oldSelf, oldSelf > 0)"
    ));
}

#[test]
fn old_self_is_optional_on_request() {
    let (setting, old) = (Setting::new(yaml("{type: integer}"), 2.into()), 1.into());
    let update = Subject {
        old: Some(&old),
        ..setting.subject()
    };
    assert!(holds("self > oldSelf", update));
    assert!(holds(
        "oldSelf.value() == 1",
        Subject {
            optional_old_self: true,
            ..update
        }
    ));
    assert!(holds(
        "!oldSelf.hasValue()",
        Subject {
            optional_old_self: true,
            ..setting.subject()
        }
    ));
}

#[test]
fn a_root_shows_its_kind_and_name_and_no_more() {
    let object = yaml("{kind: Thing, metadata: {name: a, namespace: b}}");
    let setting = Setting::new(yaml("{type: object}"), object);
    let rule = "has(self.kind) && self.metadata.name == 'a' && !has(self.metadata.namespace)";
    assert!(holds(
        rule,
        Subject {
            is_resource_root: true,
            ..setting.subject()
        }
    ));
    assert!(!holds(rule, setting.subject()));
}

#[test]
fn a_message_must_be_a_string() {
    let setting = Setting::new(yaml("{type: integer}"), 2.into());
    let message = |source| {
        Program::compile(source)
            .unwrap()
            .message(&setting.subject(), &mut Budget::new())
    };
    assert_eq!(message("'got %d'.format([self])").unwrap(), "got 2");
    assert!(message("self").is_err());
}

#[test]
fn unknown_names_do_not_compile_even_where_they_would_not_run() {
    for rule in [
        "true || nothing(self)",
        "true || nobody",
        "true || self.startsWith()",
    ] {
        assert!(Program::compile(rule).is_err(), "{rule}");
        assert!(kubemodel_cel::check_syntax(rule).is_ok(), "{rule}");
    }
}
