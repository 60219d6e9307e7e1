//! Rolling the tables of other invocations, whose items and parameters only rustc knows.

use crate::handle::{Source, Table};

/// The same table, with names as its items.
pub const fn by_names<I>(table: Table<'static, I>) -> Table<'static> {
    let (source, index) = Source::of(table);
    source.named().table(index)
}

/// Holds the place of a table that is only rolled inside braces, and so may have any items.
pub const fn stand_in<I, Other>(table: Table<'static, Other>) -> Table<'static, I> {
    let (Source { plan, named_links, .. }, index) = Source::of(table);
    let item = |_, _| unreachable!("braces give names");
    Source { plan, item, links: const { &(&[] as &[_]) }, named_links }.table(index)
}

/// The type of a parameter that takes an argument of type `Given`.
pub trait Fits<Given> {
    /// The value that is nearest to the argument.
    fn nearest(given: Given) -> Self;
}

impl Fits<bool> for bool {
    #[inline(always)]
    fn nearest(given: bool) -> Self {
        given
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Fits<i64> for $integer {
            #[inline(always)]
            fn nearest(given: i64) -> Self {
                given.clamp(Self::MIN.into(), Self::MAX.into()) as Self
            }
        }
    )*};
}
integers!(i8, i16, i32, i64, u8, u16, u32);

/// Arguments for `Roll`, the `roll` function of the table `T`, whose parameters are `Params`.
#[diagnostic::on_unimplemented(
    message = "`{T}` cannot be rolled from another `loot_table!` with these arguments",
    label = "expected one argument for each parameter: a whole number for an integer, a condition for a `bool`",
    note = "if the table has pity or an enum parameter, declare both tables in one `loot_table!`"
)]
pub trait Call<T, R: ?Sized, Roll, Params> {
    /// Rolls the table, with each argument clamped to its parameter's type.
    fn call(self, rng: &mut R, roll: Roll) -> T;
}

macro_rules! calls {
    () => {};
    ($(($value:ident $given:ident $param:ident))+) => {
        #[diagnostic::do_not_recommend]
        impl<T, R: ?Sized, Roll, $($given, $param: Fits<$given>),+> Call<T, R, Roll, ($($param,)+)>
            for ($($given,)+)
        where
            Roll: FnOnce(&mut R, $($param),+) -> T,
        {
            #[inline(always)]
            fn call(self, rng: &mut R, roll: Roll) -> T {
                let ($($value,)+) = self;
                roll(rng, $($param::nearest($value)),+)
            }
        }
        calls!(@fewer $(($value $given $param))+);
    };
    (@fewer $dropped:tt $($kept:tt)*) => { calls!($($kept)*); };
}
calls! {
    (a A1 P1) (b A2 P2) (c A3 P3) (d A4 P4) (e A5 P5) (f A6 P6) (g A7 P7) (h A8 P8)
    (i A9 P9) (j A10 P10) (k A11 P11) (l A12 P12) (m A13 P13) (n A14 P14) (o A15 P15) (p A16 P16)
}
