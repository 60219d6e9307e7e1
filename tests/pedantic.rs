//! Generated code passes the sternest lints. `cargo clippy` is what checks most of them.

#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, missing_debug_implementations, missing_copy_implementations)]
#![deny(trivial_casts, trivial_numeric_casts, unused_qualifications, unused_results)]
#![deny(clippy::pedantic, clippy::nursery, clippy::indexing_slicing, clippy::unreachable)]

include!("every_feature.rs");

#[test]
fn every_feature_rolls() {
    assert!(roll_everything() > 2);
}
