#![no_implicit_prelude]
#![forbid(unsafe_code, unused, nonstandard_style, future_incompatible, rust_2018_idioms)]

::core::include!("../every_feature.rs");

fn main() {
    ::core::assert!(roll_everything() > 0);
}
