//! Rolling the tables of other invocations, whose items and parameters only rustc knows.

use core::marker::PhantomData;

use crate::handle::{ItemMaker, Source, Table};

/// The same table, with names as its items.
pub const fn by_names<I>(table: Table<'static, I>) -> Table<'static> {
    let (source, index) = Source::of(table);
    source.named().table(index)
}

/// Holds the place of a table that is only rolled inside braces, and so may have any items.
pub const fn stand_in<I, Other>(table: Table<'static, Other>) -> Table<'static, I> {
    let (Source { plan, named_links, .. }, index) = Source::of(table);
    let item = ItemMaker::Function(|_, _| unreachable!("braces give names"));
    Source { named_links, ..Source::unlinked(plan, item) }.table(index)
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

/// The `roll` function of the table `T`, which takes `Params` after its generator.
pub trait RollFn<T, R: ?Sized, Params> {
    /// Calls it.
    fn call(self, rng: &mut R, params: Params) -> T;
}

/// Arguments for the table `T`, whose parameters are `Params`.
#[diagnostic::on_unimplemented(
    message = "`{T}` cannot be rolled from another `loot_table!` with these arguments: it takes `{Params}`",
    label = "expected one argument for each parameter: a whole number for an integer, a condition for a `bool`",
    note = "if the table has pity or an enum parameter, declare both tables in one `loot_table!`"
)]
pub trait Arguments<T, Params> {
    /// Each argument, clamped to its parameter's type.
    fn fitted(self) -> Params;
}

/// A table about to be rolled. rustc settles its parameters before it looks at the arguments, and
/// so blames a wrong count on those.
#[derive(Debug)]
pub struct Callee<T, Roll, Params>(Roll, PhantomData<fn(Params) -> T>);

impl<T, Roll, Params> Callee<T, Roll, Params> {
    /// The generator only tells its type.
    #[inline(always)]
    pub fn new<R: ?Sized>(_: &R, roll: Roll) -> Self
    where
        Roll: RollFn<T, R, Params>,
    {
        Self(roll, PhantomData)
    }

    /// Rolls it.
    #[inline(always)]
    pub fn roll<R: ?Sized>(self, rng: &mut R, given: impl Arguments<T, Params>) -> T
    where
        Roll: RollFn<T, R, Params>,
    {
        self.0.call(rng, given.fitted())
    }
}

macro_rules! calls {
    (@fewer) => {};
    (@fewer $dropped:tt $($kept:tt)*) => { calls!($($kept)*); };
    ($(($value:ident $given:ident $param:ident))*) => {
        impl<T, R: ?Sized, Roll, $($param),*> RollFn<T, R, ($($param,)*)> for Roll
        where
            Roll: FnOnce(&mut R, $($param),*) -> T,
        {
            #[inline(always)]
            fn call(self, rng: &mut R, ($($value,)*): ($($param,)*)) -> T {
                self(rng, $($value),*)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T, $($given, $param: Fits<$given>),*> Arguments<T, ($($param,)*)> for ($($given,)*) {
            #[inline(always)]
            #[allow(clippy::unused_unit)]
            fn fitted(self) -> ($($param,)*) {
                let ($($value,)*) = self;
                ($($param::nearest($value),)*)
            }
        }

        calls!(@fewer $(($value $given $param))*);
    };
}
calls! {
    (a A1 P1) (b A2 P2) (c A3 P3) (d A4 P4) (e A5 P5) (f A6 P6) (g A7 P7) (h A8 P8)
    (i A9 P9) (j A10 P10) (k A11 P11) (l A12 P12) (m A13 P13) (n A14 P14) (o A15 P15) (p A16 P16)
}
