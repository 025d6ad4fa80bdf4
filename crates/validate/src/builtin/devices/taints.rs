//! The taints of devices, and DeviceTaintRule.
//!
//! Matches `ValidateDeviceTaintRule` and `validateDeviceTaint` in Kubernetes'
//! `pkg/apis/resource/validation`.

use kubemodel_formats::names::{dns_label, dns_subdomain, label_value, qualified_name};

use super::check_selectors;
use super::slice::check_pool_name;
use crate::builtin::pod::check_csi_driver_name;
use crate::field::Field;

pub(super) fn check_rule(rule: Field<'_>) {
    let selector = rule.at("spec.deviceSelector");
    selector
        .get("deviceClassName")
        .if_present()
        .format(dns_subdomain);
    check_csi_driver_name(selector.get("driver").if_present());
    check_pool_name(selector.get("pool").if_present());
    selector.get("device").if_present().format(dns_label);
    check_selectors(selector.get("selectors"));
    check_taint(rule.at("spec.taint"));
}

pub(super) fn check_taint(taint: Field<'_>) {
    const EFFECTS: [&str; 3] = ["NoSchedule", "NoExecute", "None"];
    taint.get("key").format(qualified_name);
    taint.get("value").format(label_value);
    let effects = &EFFECTS[..if taint.since(35) { 3 } else { 2 }];
    taint.get("effect").required().one_of(effects);
}
