//! The compiler of `loot-table`: source, to model, to plan.
//!
//! Depend on `loot-table`, which re-exports the stable part of this crate. The rest serves the
//! macros and `cargo loot`, and may change in any release.

mod analysis;
mod diagnostic;
mod intern;
mod lint;
mod plan;
mod sort;

pub mod arguments;
pub mod check;
pub mod limits;
pub mod model;
pub mod numbers;
pub mod present;
#[cfg(feature = "rust")]
pub mod rust;

pub mod syntax;

pub use analysis::judge;
pub use diagnostic::{
    Context, Diagnostic, Lint, Notation, OtherEnd, Report, Reported, Span, did_you_mean, nearest,
    printable, quoted,
};
pub use numbers::text::grouped;
pub use plan::Emitted;

/// The plan of a model, unless it has errors so far or passes a limit.
pub fn plan(model: &model::Model, report: &mut Report) -> Option<Emitted> {
    if report.error_count() == 0 { plan::write(model, report) } else { None }
}

/// Plans a model that has no errors so far, judges its assertions and settles its lints. A failed
/// assertion or a denied lint is an error, but leaves the plan: the tables can still be looked into.
pub fn plan_and_judge(model: &model::Model, report: &mut Report) -> Option<Emitted> {
    let (emitted, allowed) = (plan(model, report), model::Allowed::of(model));
    if let Some(emitted) = &emitted {
        judge(model, emitted, report);
        check::doubtful_names(model, report);
        lint::check(model, emitted, &allowed, report);
    }
    report.settle(|diagnostic| allowed.covers(diagnostic));
    emitted
}
