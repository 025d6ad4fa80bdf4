//! Tells the crate which Kubernetes release k8s-openapi was built for.

use std::env;

fn main() -> Result<(), &'static str> {
    // The variable's name holds k8s-openapi's own version, and its value is 0x00_01_MINOR_00.
    let minor = env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
        .filter(|(name, _)| name.starts_with("DEP_K8S_OPENAPI_") && name.ends_with("_VERSION"))
        .find_map(|(_, value)| value.parse::<u32>().ok())
        .map(|version| version >> 8 & 0xff)
        .ok_or("kubemodel needs one of its features `latest`, `v1_34` or the like, or else `k8s-openapi-0-29`")?;
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=KUBERNETES_MINOR={minor}");
    println!("cargo::rustc-check-cfg=cfg(since, values(any()))");
    for reached in 0..=minor {
        println!("cargo::rustc-cfg=since=\"1.{reached}\"");
    }
    Ok(())
}
