//! Judging assertions.

use std::cmp::Ordering;

use loot_odds::{
    Analysis, Expected, Figure, OddsError, OddsErrorKind, Statistic, Unanswered, exact_fraction,
};
use loot_runtime::handle::Source;
use loot_runtime::plan::Op;

use crate::diagnostic::{printable, quoted};
use crate::model::{Assertion, Expr, Model};
use crate::numbers::{Fraction, text};
use crate::plan::Emitted;
use crate::syntax::ast;
use crate::{Report, Span, limits};

/// Reports each assertion that does not hold.
pub fn judge(model: &Model, emitted: &Emitted, report: &mut Report) {
    if model.assertions.is_empty() {
        return;
    }

    let mut analysis = emitted.analysis();
    let mut over_budget = 0;
    for assertion in &model.assertions {
        if let Some(link) = model.tables[assertion.table].first_link {
            let message = format!(
                "this table rolls {}, which belongs to another `loot_table!` and cannot be read \
                 from here: declare both in one, or test with feature `odds`",
                quoted(&model.links[link].text)
            );
            report.error(assertion.span, message);
            continue;
        }
        analysis.set_budget(limits::ASSERTION_STEPS);
        match measure(&mut analysis, model, emitted, assertion) {
            Ok(found)
                if assertion.bounds.iter().all(|(op, bound)| holds(found.actual(), *op, bound)) => {
            }
            Ok(found) => _ = report.error(assertion.span, failure(assertion, &found)),
            Err((span, error)) => {
                report.error(span, error.to_string());
                over_budget += usize::from(error.kind() == OddsErrorKind::WorkLimit);
            }
        }
        // Each of these takes its full budget to find out.
        if over_budget == 2 {
            return;
        }
    }
}

fn measure<'a>(
    analysis: &mut Analysis<'a>,
    model: &Model,
    emitted: &'a Emitted,
    assertion: &Assertion,
) -> Result<Expected, (Span, OddsError)> {
    let value = |arg: &Expr| match arg {
        Expr::Number(value) => *value,
        Expr::Variant(name) => emitted.variants[name].into(),
        _ => unreachable!("with no parameter in scope, the checks fold an argument"),
    };
    let args: Vec<_> = assertion.args.iter().map(value).collect();
    let table = Source::of_names(emitted.unnamed_plan()).table(assertion.table as u32);
    let root = analysis.lower(table, &args);

    let measure = match assertion.measure {
        ast::Measure::Chance => Statistic::Chance,
        ast::Measure::Mean => Statistic::Quantity,
    };
    let table = (root, &*model.tables[assertion.table].name.text);
    let target = &assertion.target;
    analysis.expected(table, target, measure).map_err(|cause| match cause {
        Unanswered::Path(path, error) => {
            (path.iter().map(|name| name.span).reduce(Span::to).unwrap_or(assertion.span), error)
        }
        Unanswered::Condition(name, error) => (name.span, error),
        Unanswered::Work(error) => (assertion.span, error),
    })
}

/// An approximate figure equals any bound that is within its error.
fn holds(figure: &Figure, op: Op, bound: &Fraction) -> bool {
    let order = match (exact_fraction(figure), figure.to_f64(), bound.to_f64()) {
        (Some(exact), ..) => exact.cmp(bound),
        (None, value, bound) if (value - bound).abs() <= 1e-9 * bound => Ordering::Equal,
        (None, value, bound) => value.total_cmp(&bound),
    };
    op.apply(order as i64, 0) == 1
}

fn failure(assertion: &Assertion, found: &Expected) -> String {
    let figure = found.actual();
    let is_chance = assertion.measure == ast::Measure::Chance;
    let value = figure.to_f64();
    let decimal = match exact_fraction(figure) {
        Some(exact) if is_chance => exact.percent_in_full(),
        None if is_chance => format!("about {:.7}%", 100.0 * value),
        _ if format!("{value}").len() <= 10 => format!("{value}"),
        _ => format!("about {value:.6}"),
    };
    let odds = if is_chance && value > 0.0 && value < 0.5 {
        format!(", {}", text::one_in(value))
    } else {
        String::new()
    };
    let truth = match exact_fraction(figure).map(Fraction::reduced) {
        Some(exact) if exact.whole.bits() == 1 && !is_chance => exact.part.to_string(),
        Some(exact) if exact.whole.bits() == 1 => format!("{} ({decimal})", exact.part),
        Some(exact) if exact.whole.bits() <= 256 => format!("{exact} ({decimal}{odds})"),
        _ => format!("{decimal}{odds}"),
    };
    let Assertion { call, expectation, .. } = assertion;
    let when = if found.long_run.is_some() { " in the long run" } else { "" };
    format!(
        "assertion failed: `{}` is {truth}{when}, which is not `{}`",
        printable(call),
        printable(expectation)
    )
}
