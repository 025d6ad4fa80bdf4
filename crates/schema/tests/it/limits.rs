use std::io::{self, Read};

use kubemodel_schema::limits::{MAX_SOURCE_BYTES, read_bounded};

#[test]
fn an_endless_source_is_refused() {
    let error = read_bounded("zeros", io::repeat(0)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "zeros: is larger than the limit of 256 MiB for a file of schemas"
    );
    let largest = io::repeat(0).take(MAX_SOURCE_BYTES as u64);
    assert_eq!(
        read_bounded("zeros", largest).unwrap().len(),
        MAX_SOURCE_BYTES
    );
}
