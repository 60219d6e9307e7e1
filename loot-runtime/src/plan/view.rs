//! Records read in place.
//!
//! A roll needs two or three fields of a row, and decoding all of them costs more than the roll.
//! The optimiser drops the others only where it inlines everything, so the hot records have views.

use core::marker::PhantomData;

use super::{List, Plan, Record, Ref};

/// A record whose fields are decoded only when they are asked for.
pub trait View: Record {
    /// A pointer to its bytes, with a method for each field.
    type Of<'a>: Copy;

    /// The record that `bytes` starts with, and what follows it.
    fn split(bytes: &[u8]) -> Option<(Self::Of<'_>, &[u8])>;
}

macro_rules! view {
    ($view:ident of $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        #[doc = concat!("A [`", stringify!($name), "`] in place.")]
        #[derive(Clone, Copy, Debug)]
        pub struct $view<'a>(&'a [u8; <$name as $crate::plan::Record>::SIZE]);

        const _: () = {
            use $crate::plan::{Record, View};

            #[repr(C)]
            struct Encoding { $($field: [u8; <$type as Record>::SIZE],)* }

            impl $view<'_> {$(
                $(#[$field_doc])*
                #[inline(always)]
                pub fn $field(self) -> $type {
                    Record::read(&self.0[core::mem::offset_of!(Encoding, $field)..])
                }
            )*}

            impl View for $name {
                type Of<'a> = $view<'a>;

                #[inline(always)]
                fn split(bytes: &[u8]) -> Option<($view<'_>, &[u8])> {
                    let (record, rest) = bytes.split_first_chunk()?;
                    Some(($view(record), rest))
                }
            }
        };
    };
}
pub(crate) use view;

/// The records of a list, in place.
#[derive(Clone, Debug)]
pub struct Views<'a, T>(&'a [u8], PhantomData<T>);

impl<'a, T: View> Iterator for Views<'a, T> {
    type Item = T::Of<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<T::Of<'a>> {
        let (first, rest) = T::split(self.0)?;
        self.0 = rest;
        Some(first)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len() / T::SIZE, Some(self.0.len() / T::SIZE))
    }
}

impl<T: View> ExactSizeIterator for Views<'_, T> {}

impl<'a> Plan<'a> {
    /// One record, in place.
    #[inline(always)]
    pub fn view<T: View>(&self, at: Ref<T>) -> T::Of<'a> {
        T::split(self.bytes_of(List::new(at, 1))).expect("a whole record").0
    }

    /// The records of a list, in place.
    #[inline(always)]
    pub fn views<T: View>(&self, list: List<T>) -> Views<'a, T> {
        Views(self.bytes_of(list), PhantomData)
    }
}
