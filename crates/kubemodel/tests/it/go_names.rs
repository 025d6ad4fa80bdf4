//! The snapshot's names from Go, which `snapshot.names.yaml` gives, beside those of release 0.1.

use std::any::{TypeId, type_name};

use kubemodel::Model;

use crate::snapshot::example_com::v1;
use crate::snapshot::odd_example_com::v1beta1 as odd;
use crate::{released, snapshot};

fn is_same<A: 'static, B: 'static>() -> bool {
    TypeId::of::<A>() == TypeId::of::<B>()
}

/// The name that the compiler shows, below the version's module.
fn shown<T>() -> &'static str {
    type_name::<T>().splitn(5, "::").last().unwrap()
}

#[test]
fn a_go_name_declares_the_type_beside_the_kinds() {
    assert_eq!(shown::<v1::backup::BackupStatus>(), "State");
    assert_eq!(shown::<v1::backup::spec::BackupCompression>(), "Algorithm");
    assert_eq!(shown::<v1::go::storage::Bucket>(), "Bucket");
    assert!(is_same::<v1::Schedule, String>());
    assert!(is_same::<
        v1::Volumes,
        kubemodel::k8s::meta::v1::LabelSelector,
    >());
    assert!(is_same::<odd::Origins, Vec<odd::Origin>>());
    let issues = v1::Bucket::default().bucket("a").issues();
    assert_eq!(issues[0].path(), "bucket");
}

#[test]
fn one_name_declares_a_shared_type_and_the_users_name_wins() {
    assert!(is_same::<odd::Library, odd::Mirror>());
    assert_eq!(shown::<odd::Library>(), "Mirror");
    assert_eq!(shown::<odd::Origin>(), "option::spec::prelude_::Upstream");
}

#[test]
fn a_name_that_would_clash_has_a_module_of_its_own() {
    use v1::backup::prelude::*;
    use v1::*;

    assert_eq!(shown::<BackupSpec>(), "BackupSpec");
    assert_eq!(shown::<BackupDestination>(), "Bucket");
    assert_eq!(
        shown::<BackupRetention>(),
        "go::backups_v1::BackupDestination"
    );
    assert_eq!(shown::<BackupStatusPhase>(), "go::backups_v1::Result");
    assert!(is_same::<
        Result<State, ()>,
        std::result::Result<BackupStatus, ()>,
    >());
    assert_eq!(
        shown::<odd::option::spec::OptionType>(),
        "go::odd_v1beta1::option_spec_type::Mirror"
    );
}

/// For each path, its text and its type in the release and in the snapshot.
macro_rules! then_and_now {
    ($($group:ident::$version:ident { $($($step:ident)::+,)* })*) => {
        [$($((
            stringify!($($step)::+),
            TypeId::of::<released::models::$group::$version::$($step)::+>(),
            TypeId::of::<snapshot::$group::$version::$($step)::+>(),
        ),)*)*]
    };
}

#[test]
fn every_released_path_works_and_the_same_types_are_equal() {
    let paths = then_and_now! {
        example_com::v1 {
            Backup,
            backup::BackupSpec,
            backup::BackupStatus,
            backup::spec::BackupCompression,
            backup::spec::BackupDestination,
            backup::spec::BackupResources,
            backup::spec::BackupRetention,
            backup::spec::BackupSelector,
            backup::status::BackupStatusPhase,
            backup::prelude::Backup,
            backup::prelude::BackupCompression,
            backup::prelude::BackupDestination,
            backup::prelude::BackupResources,
            backup::prelude::BackupRetention,
            backup::prelude::BackupSelector,
            backup::prelude::BackupSpec,
            backup::prelude::BackupStatus,
            backup::prelude::BackupStatusPhase,
        }
        odd_example_com::v1beta1 {
            Option,
            Upstream,
            option::OptionSpec,
            option::OptionStatus,
            option::spec::OptionPrelude,
            option::spec::OptionStd,
            option::spec::OptionType,
            option::spec::prelude_::Upstream,
            option::spec::prelude_::sources::PreludeSource,
            option::spec::std_::StdSource,
            option::spec::std_::sources::StdSource,
            option::prelude::Option,
            option::prelude::OptionPrelude,
            option::prelude::OptionSpec,
            option::prelude::OptionStatus,
            option::prelude::OptionStd,
            option::prelude::OptionType,
            option::prelude::PreludeSource,
            option::prelude::StdSource,
            option::prelude::Upstream,
        }
    };
    for (a, a_then, a_now) in paths {
        for (b, b_then, b_now) in paths {
            assert_eq!(a_then == b_then, a_now == b_now, "{a} and {b}");
        }
    }
}
