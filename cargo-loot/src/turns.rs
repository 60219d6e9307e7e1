//! The values of parameters at which a table's expressions turn.

use std::collections::BTreeSet;

use loot_compiler::model::{Expr, Gives, Odds, Param, ParamKind, Row, Target, Term};
use loot_runtime::plan::Op;

use crate::formula::{Drawn, unclamped, value};

/// The most values that are kept for one parameter: those nearest to 0.
const VALUES: usize = 96;
/// How many values of another parameter are tried, where an expression has several.
const COMPANIONS: usize = 8;

/// For each parameter of a table, the integers that are worth trying.
pub type Turns = Vec<BTreeSet<i64>>;

/// Two expressions, which are of interest where they meet.
type Equation = [Expr; 2];

/// Gathers the turns of one table.
pub struct Solver<'a> {
    params: &'a [Param],
    turns: Turns,
    /// Those with several parameters, which wait for the values of each.
    coupled: Vec<Equation>,
}

impl<'a> Solver<'a> {
    pub fn new(params: &'a [Param]) -> Self {
        Self { params, turns: vec![BTreeSet::new(); params.len()], coupled: Vec::new() }
    }

    pub fn row(&mut self, row: &Row) {
        let zero = Expr::Number(0);
        let mut equations: Vec<Equation> = match &row.odds {
            Odds::WeightOf(weight, _) => vec![[weight.clone(), zero.clone()]],
            Odds::ChanceOf(top, bottom, _) => {
                vec![[top.clone(), zero.clone()], [top.clone(), bottom.clone()]]
            }
            Odds::Always | Odds::Weight(_) | Odds::Chance(_) | Odds::Rest => Vec::new(),
        };
        let amount = match &row.gives {
            Gives::Item(quantity) => quantity.as_ref(),
            Gives::Nested(nest) => nest.rolls.as_ref().map(|rolls| &rolls.count),
            Gives::Nothing | Gives::Broken => None,
        };
        match Drawn::of(amount) {
            Drawn::Between([low, high]) => {
                equations.extend([[low.clone(), zero.clone()], [high.clone(), zero], [low, high]]);
            }
            Drawn::Formula(formula) => equations.push([formula.clone(), zero]),
        }
        for equation in equations {
            equation.iter().for_each(|side| self.within(side));
            self.equate(equation);
        }
        row.guard.iter().for_each(|guard| self.within(guard));
    }

    /// Finds where the operators inside an expression turn.
    fn within(&mut self, expr: &Expr) {
        expr.operands().for_each(|operand| self.within(operand));
        match expr {
            Expr::Number(_) | Expr::Param(_) | Expr::Variant(_) | Expr::If(_) => {}
            Expr::Apply(op, sides) => match op {
                Op::Add | Op::Subtract | Op::Multiply | Op::And | Op::Or => {}
                Op::Divide
                | Op::Min
                | Op::Max
                | Op::Equal
                | Op::NotEqual
                | Op::Less
                | Op::LessOrEqual
                | Op::Greater
                | Op::GreaterOrEqual => self.equate((**sides).clone()),
            },
            Expr::Within(parts) => {
                parts[1..].iter().for_each(|end| self.equate([parts[0].clone(), end.clone()]));
            }
            Expr::Lookup(index, list) => {
                for at in (1..list.len()).filter(|&at| list[at] != list[at - 1]).take(VALUES) {
                    self.equate([(**index).clone(), Expr::Number(at as i64)]);
                }
            }
            Expr::Random(term) => match &**term {
                Term::Range(ends) => self.equate(ends.clone()),
                Term::Dice(parts) => {
                    parts.iter().for_each(|part| self.equate([part.clone(), Expr::Number(1)]));
                }
                Term::Binomial([tries, top, bottom]) => {
                    self.equate([tries.clone(), Expr::Number(0)]);
                    self.equate([top.clone(), Expr::Number(0)]);
                    self.equate([top.clone(), bottom.clone()]);
                }
            },
        }
    }

    pub fn carry_up(&mut self, target: &Target, inner_params: &[Param], below: &Turns) {
        match target {
            Target::Inline(_) => {
                self.turns.iter_mut().zip(below).for_each(|(own, inner)| own.extend(inner));
            }
            Target::Named(_, args) => {
                for ((arg, param), values) in args.iter().zip(inner_params).zip(below) {
                    self.pass(unclamped(arg, param), values);
                }
            }
            Target::Linked(_, args) => {
                args.iter().zip(below).for_each(|(arg, values)| self.pass(&arg.value, values));
            }
        }
    }

    /// Finds where an argument takes each of these values.
    fn pass(&mut self, arg: &Expr, values: &BTreeSet<i64>) {
        self.within(arg);
        match arg {
            Expr::Param(at) => self.turns[*at].extend(values),
            _ => values.iter().for_each(|&wanted| self.equate([arg.clone(), Expr::Number(wanted)])),
        }
    }

    fn equate(&mut self, equation: Equation) {
        match self.unknowns(&equation)[..] {
            [] => {}
            [only] => self.solve(&equation, only, vec![0; self.params.len()]),
            _ => self.coupled.push(equation),
        }
    }

    /// The integer parameters in an equation.
    fn unknowns(&self, equation: &Equation) -> Vec<usize> {
        let (mut unknowns, mut waiting) = (BTreeSet::new(), Vec::from_iter(equation));
        while let Some(expr) = waiting.pop() {
            if let Expr::Param(at) = expr {
                unknowns.insert(*at);
            }
            waiting.extend(expr.operands());
        }
        unknowns.retain(|&at| matches!(self.params[at].kind, ParamKind::Integer(..)));
        unknowns.into_iter().collect()
    }

    /// Keeps the values of one parameter on either side of where the order of the two sides changes.
    fn solve(&mut self, [left, right]: &Equation, unknown: usize, mut args: Vec<i64>) {
        let ParamKind::Integer(min, max) = self.params[unknown].kind else { return };
        let mut order_at = |tried: i64| {
            args[unknown] = tried;
            value(left, &args).cmp(&value(right, &args))
        };
        let marks = [min, -1_000, -10, 0, 10, 100, 1_000, max].map(|mark| mark.clamp(min, max));
        for stretch in marks.windows(2) {
            let (mut low, end) = (stretch[0], stretch[1]);
            // From less to equal, and from equal to greater.
            for _ in 0..2 {
                let (start, mut high) = (order_at(low), end);
                if start == order_at(high) {
                    break;
                }
                while low + 1 < high {
                    let middle = low + (high - low) / 2;
                    if order_at(middle) == start { low = middle } else { high = middle }
                }
                self.turns[unknown].extend([low, high]);
                low = high;
            }
        }
    }

    pub fn finish(mut self) -> Turns {
        let alone: Vec<_> = self.turns.iter().map(|values| plainest(values, COMPANIONS)).collect();
        for equation in std::mem::take(&mut self.coupled).iter().take(VALUES) {
            let unknowns = self.unknowns(equation);
            for &unknown in &unknowns {
                for others in [0, 1] {
                    self.solve(equation, unknown, vec![others; alone.len()]);
                }
                for &other in unknowns.iter().filter(|&&other| other != unknown) {
                    for &companion in &alone[other] {
                        let mut args = vec![0; alone.len()];
                        args[other] = companion;
                        self.solve(equation, unknown, args);
                    }
                }
            }
        }
        self.turns.iter().map(|values| plainest(values, VALUES).into_iter().collect()).collect()
    }
}

/// The first of these values in the order 0, 1, 2 and so on, with each negative one after its
/// positive twin.
fn plainest(values: &BTreeSet<i64>, count: usize) -> Vec<i64> {
    let mut values: Vec<i64> = values.iter().copied().collect();
    values.sort_by_key(|&value| (value.unsigned_abs(), value < 0));
    values.truncate(count);
    values
}
