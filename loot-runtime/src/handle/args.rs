//! Arguments given by name.

use core::fmt::{self, Write};

use super::error::{Fault, RollError};
use crate::plan::{Frame, List, Param, ParamKind, Plan, UNTESTED_VARIANT};

/// The value of a named argument: an integer, a `bool`, or a variant of an enum.
///
/// Integers and `bool`s convert by themselves, and so does a variant's name as a `&str`.
///
/// ```
/// # mod loot_table { pub use loot_runtime::handle::{Arg, Roll, Table}; }
/// use loot_table::{Arg, Roll, Table};
///
/// #[derive(Debug)]
/// enum Biome { Desert, Swamp }
///
/// fn at_night(table: Table<'_>, biome: Biome) -> Roll<'_> {
///     table.arg("level", 30).arg("night", true).arg("biome", Arg::variant(&biome))
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Arg<'a>(Value<'a>);

#[derive(Clone, Copy, Debug)]
enum Value<'a> {
    Integer(i128),
    Bool(bool),
    Name(&'a str),
    Variant(&'a dyn fmt::Debug),
}

impl<'a> Arg<'a> {
    /// A variant of your own fieldless enum, known by the name that its derived `Debug` prints.
    ///
    /// Prefer this to a string for a table of `loot_table!`, which knows only the variants that it
    /// tests, and so cannot tell a misspelt name from one that it never mentions.
    pub fn variant(variant: &'a dyn fmt::Debug) -> Self {
        Self(Value::Variant(variant))
    }
}

macro_rules! integer_args {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Arg<'_> {
            #[inline]
            fn from(value: $integer) -> Self {
                Self(Value::Integer(value as i128))
            }
        }
    )*};
}
integer_args!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

impl From<bool> for Arg<'_> {
    #[inline]
    fn from(value: bool) -> Self {
        Self(Value::Bool(value))
    }
}

impl<'a> From<&'a str> for Arg<'a> {
    #[inline]
    fn from(variant: &'a str) -> Self {
        Self(Value::Name(variant))
    }
}

/// Whether `value` prints as `name`, compared piece by piece to avoid a buffer.
fn prints_as(value: &dyn fmt::Debug, name: &str) -> bool {
    struct Unmatched<'a>(&'a str);
    impl Write for Unmatched<'_> {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            self.0 = self.0.strip_prefix(piece).ok_or(fmt::Error)?;
            Ok(())
        }
    }
    let mut unmatched = Unmatched(name);
    write!(unmatched, "{value:?}").is_ok() && unmatched.0.is_empty()
}

/// The arguments gathered so far for one table.
#[derive(Clone, Copy, Debug, Default)]
// `given` keeps the two large fields apart. Moved as one, they would take a call of `memcpy`.
#[repr(C)]
pub struct Arguments {
    frame: Frame,
    /// A bit for each parameter that has a value.
    given: u32,
    /// A bit for each whose value is unfit.
    unfit: u32,
    /// The last parameter that was given an unfit value, and what was wrong with it.
    fault: Option<(u8, Fault)>,
}

impl Arguments {
    /// Records an argument, unless the table has no such parameter.
    #[inline(always)]
    pub fn set(&mut self, plan: &Plan<'_>, table: u32, name: &str, value: Arg<'_>) {
        // A copy, so that no call is lent the `Roll` that this lies in, which would pin it in memory.
        let plan = *plan;
        let params = plan.table_view(table).params();
        // Arguments mostly come in order.
        let next = self.given.trailing_ones() as usize;
        let at = if next < params.len() && plan.name(plan.view(params.at(next)).name()) == name {
            next
        } else {
            let Some(at) = position(plan, params, name) else { return };
            at
        };
        self.given |= 1 << at;
        match convert(plan, plan.view(params.at(at)).kind(), value.0) {
            Ok(value) => {
                self.unfit &= !(1 << at);
                self.store(at, value);
            }
            Err(fault) => {
                (self.unfit, self.fault) = (self.unfit | 1 << at, Some((at as u8, fault)))
            }
        }
    }

    /// `self.frame[at] = value`. With that index, the optimiser would keep every `Roll` of a chain
    /// of `arg` calls in memory, and copy each to the next.
    #[inline(always)]
    fn store(&mut self, at: usize, value: i64) {
        let chosen = |place: usize, old: i64| if place == at { value } else { old };
        let [a, b, c, d, later @ ..] = &mut self.frame;
        (*a, *b, *c, *d) = (chosen(0, *a), chosen(1, *b), chosen(2, *c), chosen(3, *d));
        if let Some(at) = at.checked_sub(4) {
            let mut copy = *later;
            copy[at] = value;
            *later = copy;
        }
    }

    /// The values so far.
    #[inline(always)]
    pub(super) fn values(&self) -> &Frame {
        &self.frame
    }

    /// The values of all parameters.
    ///
    /// # Errors
    ///
    /// If one is missing or was given a value of the wrong kind.
    #[inline(always)]
    pub fn frame(&self, plan: &Plan<'_>, table: u32) -> Result<&Frame, RollError> {
        let missing = self.given.trailing_ones() as usize;
        if self.unfit != 0 {
            Err(blame_unfit(plan, table, self.unfit.trailing_zeros() as usize, self.fault))
        } else if missing < plan.table_view(table).params().len() {
            Err(blame(plan, table, missing, Fault::Missing))
        } else {
            Ok(&self.frame)
        }
    }
}

/// Only the `last` fault is kept in full. For an earlier one, the error says what the parameter takes.
#[cold]
fn blame_unfit(plan: &Plan<'_>, table: u32, param: usize, last: Option<(u8, Fault)>) -> RollError {
    let fault = match (last, plan.view(plan.table_view(table).params().at(param)).kind()) {
        (Some((at, fault)), _) if usize::from(at) == param => fault,
        (_, ParamKind::Integer(min, max)) => Fault::NotInRange(min, max),
        (_, ParamKind::Bool) => Fault::NotBool,
        _ => Fault::NotVariant,
    };
    blame(plan, table, param, fault)
}

#[cold]
fn blame(plan: &Plan<'_>, table: u32, param: usize, fault: Fault) -> RollError {
    let table = plan.table(table);
    RollError::new(plan.name(table.name), plan.name(plan.get(table.params.at(param)).name), fault)
}

#[inline(never)]
fn position(plan: Plan<'_>, params: List<Param>, name: &str) -> Option<usize> {
    plan.views(params).position(|param| plan.name(param.name()) == name)
}

#[inline(always)]
fn convert(plan: Plan<'_>, kind: ParamKind, value: Value<'_>) -> Result<i64, Fault> {
    match (kind, value) {
        (ParamKind::Integer(min, max), Value::Integer(value))
            if (min.into()..=max.into()).contains(&value) =>
        {
            Ok(value as i64)
        }
        (ParamKind::Integer(min, max), _) => Err(Fault::NotInRange(min, max)),
        (ParamKind::Bool, Value::Bool(value)) => Ok(value.into()),
        (ParamKind::Bool, _) => Err(Fault::NotBool),
        (ParamKind::Enum(variants, declared), _) => {
            convert_variant(plan, variants, declared, value)
        }
    }
}

fn convert_variant(
    plan: Plan<'_>,
    variants: List<u32>,
    declared: Option<u32>,
    value: Value<'_>,
) -> Result<i64, Fault> {
    let find = |is_it: &dyn Fn(&str) -> bool| plan.iter(variants).find(|&id| is_it(plan.name(id)));
    let (found, text) = match value {
        Value::Variant(variant) => (find(&|name| prints_as(variant, name)), ""),
        Value::Name(text) => (find(&|name| name == text), text),
        Value::Integer(_) | Value::Bool(_) => return Err(Fault::NotVariant),
    };
    if let Some(id) = found {
        return Ok(id.into());
    }
    let last_part = text.rsplit("::").next().unwrap_or(text).trim();
    match (find(&|name| name.eq_ignore_ascii_case(last_part)), declared) {
        (Some(meant), _) => Err(Fault::Misspelt(plan.name(meant))),
        (None, Some(declared)) => Err(Fault::UnknownVariant(plan.name(declared))),
        (None, None) => Ok(UNTESTED_VARIANT),
    }
}
