//! Compile errors word for word, and awkward callers. `TRYBUILD=overwrite` records new wording.

#[test]
fn errors_and_awkward_callers() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("fail/*.rs");
    cases.pass("pass/*.rs");
}
