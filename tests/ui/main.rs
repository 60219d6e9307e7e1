//! Compile errors word for word. `TRYBUILD=overwrite` records new wording.

/// One case that should pass would make trybuild build every case in turn, in place of
/// checking them all at once. So those are in `tests/callers`.
#[test]
fn errors() {
    trybuild::TestCases::new().compile_fail("fail/*.rs");
}
