//! The compiler of `loot-table`: source, to model, to plan.
//!
//! Depend on `loot-table`, which re-exports the stable part of this crate. The rest serves the
//! macros and `cargo loot`, and may change in any release.

// With no feature, there is no front end to call the checks.
#![cfg_attr(not(any(feature = "rust", feature = "files")), allow(dead_code))]

mod analysis;
mod check;
mod diagnostic;
mod intern;
mod lint;
mod plan;
mod syntax;

pub mod arguments;
#[cfg(feature = "files")]
pub mod files;
pub mod limits;
pub mod model;
pub mod numbers;
pub mod present;
#[cfg(feature = "rust")]
pub mod rust;

use diagnostic::Report;
pub use diagnostic::{
    Context, Diagnostic, Lint, OtherEnd, Span, did_you_mean, nearest, printable, quoted,
};
pub use numbers::text::grouped;
pub use plan::Emitted;

/// Plans a model that has no errors so far, judges its assertions and settles its warnings. A
/// failed assertion is reported, but leaves the plan: the tables can still be looked into.
fn plan_and_judge(model: &model::Model, report: &mut Report) -> Option<Emitted> {
    let emitted = if report.error_count() == 0 { plan::write(model, report) } else { None };
    if let Some(emitted) = &emitted {
        analysis::judge(model, emitted, report);
        check::doubtful_names(model, report);
        lint::check(model, emitted, report);
    }
    let allowed = model::Allowed::of(model);
    report.silence(|diagnostic| allowed.covers(diagnostic));
    emitted
}
