//! Fixed-size little-endian records, and typed offsets to them.
//!
//! A plan is one byte string because rustc checks a byte string in no time, whereas the same
//! data as struct literals costs seconds and gigabytes for a whole game's tables.

use core::marker::PhantomData;

/// A value with a fixed-size encoding.
pub trait Record: Copy {
    /// The length of the encoding in bytes.
    const SIZE: usize;
    /// Decodes the first `SIZE` bytes.
    fn read(bytes: &[u8]) -> Self;
    /// Encodes into the first `SIZE` bytes.
    fn write(self, bytes: &mut [u8]);
}

macro_rules! integer_records {
    ($($integer:ty),*) => {$(
        impl Record for $integer {
            const SIZE: usize = size_of::<Self>();

            #[inline(always)]
            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(*bytes.first_chunk().expect("a whole record"))
            }

            #[inline]
            fn write(self, bytes: &mut [u8]) {
                bytes[..Self::SIZE].copy_from_slice(&self.to_le_bytes());
            }
        }
    )*};
}
integer_records!(u8, u16, u32, u64, i32, i64, u128);

/// An index, which is never `u32::MAX`.
impl Record for Option<u32> {
    const SIZE: usize = 4;

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        match u32::read(bytes) {
            u32::MAX => None,
            index => Some(index),
        }
    }

    #[inline]
    fn write(self, bytes: &mut [u8]) {
        self.unwrap_or(u32::MAX).write(bytes);
    }
}

impl Record for bool {
    const SIZE: usize = 1;

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        bytes[0] != 0
    }

    #[inline]
    fn write(self, bytes: &mut [u8]) {
        bytes[0] = self.into();
    }
}

#[inline(always)]
pub(crate) fn read_field<T: Record>(bytes: &mut &[u8]) -> T {
    let (field, rest) = bytes.split_at(T::SIZE);
    *bytes = rest;
    T::read(field)
}

#[inline]
pub(crate) fn write_field<T: Record>(field: T, bytes: &mut [u8], at: &mut usize) {
    field.write(&mut bytes[*at..]);
    *at += T::SIZE;
}

/// Declares a struct or an enum together with its [`Record`] encoding. With `as` and a name, a
/// struct also gets a [`View`](super::View).
macro_rules! record {
    ($(#[$doc:meta])* struct $name:ident as $view:ident {
        $($(#[$field_doc:meta])* $field:ident: $type:ty,)*
    }) => {
        record! { $(#[$doc])* struct $name { $($(#[$field_doc])* $field: $type,)* } }
        $crate::plan::view::view! { $view of $name { $($(#[$field_doc])* $field: $type,)* } }
    };
    ($(#[$doc:meta])* struct $name:ident {
        $($(#[$field_doc:meta])* $field:ident: $type:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name { $($(#[$field_doc])* pub $field: $type,)* }

        impl $crate::plan::Record for $name {
            const SIZE: usize = 0 $(+ <$type as $crate::plan::Record>::SIZE)*;

            #[inline(always)]
            fn read(mut bytes: &[u8]) -> Self {
                Self { $($field: $crate::plan::record::read_field(&mut bytes),)* }
            }

            #[inline]
            fn write(self, bytes: &mut [u8]) {
                let mut at = 0;
                $($crate::plan::record::write_field(self.$field, bytes, &mut at);)*
            }
        }
    };
    ($(#[$doc:meta])* enum $name:ident {
        $($(#[$variant_doc:meta])* $variant:ident $(($($field:ident: $type:ty),*))?,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($(#[$variant_doc])* $variant $(($($type),*))?,)* }

        const _: () = {
            use $crate::plan::{Record, record::write_field};

            enum Tag { $($variant,)* }

            impl Record for $name {
                const SIZE: usize = {
                    let mut largest = 0;
                    $(
                        let size = 0 $($(+ <$type as Record>::SIZE)*)?;
                        if size > largest { largest = size; }
                    )*
                    1 + largest
                };

                #[inline(always)]
                fn read(mut bytes: &[u8]) -> Self {
                    // With no way to panic, the optimiser skips a field that the reader does not use.
                    let last = [$(Tag::$variant),*].len() as u8 - 1;
                    let tag = $crate::plan::record::read_field::<u8>(&mut bytes).min(last);
                    $(if tag == Tag::$variant as u8 {
                        return Self::$variant $((
                            $($crate::plan::record::read_field::<$type>(&mut bytes)),*
                        ))?;
                    })*
                    unreachable!()
                }

                #[inline]
                fn write(self, bytes: &mut [u8]) {
                    let mut at = 0;
                    match self {$(
                        Self::$variant $(($($field),*))? => {
                            write_field(Tag::$variant as u8, bytes, &mut at);
                            $($(write_field($field, bytes, &mut at);)*)?
                        }
                    )*}
                }
            }
        };
    };
}
pub(crate) use record;

/// The offset of one record in a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ref<T>(u32, PhantomData<T>);

impl<T> Ref<T> {
    /// The record that starts `offset` bytes into the plan.
    pub const fn at(offset: u32) -> Self {
        Self(offset, PhantomData)
    }

    /// How many bytes into the plan the record starts.
    pub const fn offset(self) -> u32 {
        self.0
    }
}

impl<T: Record> Ref<T> {
    /// The record that lies `count` records further on.
    #[inline(always)]
    pub const fn step_by(self, count: usize) -> Self {
        Self::at(self.0 + (count * T::SIZE) as u32)
    }
}

impl<T: Copy> Record for Ref<T> {
    const SIZE: usize = 4;

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        Self::at(u32::read(bytes))
    }

    #[inline]
    fn write(self, bytes: &mut [u8]) {
        self.0.write(bytes);
    }
}

/// The header lies at offset 0 and nothing refers to it, which leaves 0 for `None`.
impl<T: Copy> Record for Option<Ref<T>> {
    const SIZE: usize = 4;

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        match u32::read(bytes) {
            0 => None,
            offset => Some(Ref::at(offset)),
        }
    }

    #[inline]
    fn write(self, bytes: &mut [u8]) {
        self.map_or(0, Ref::offset).write(bytes);
    }
}

/// Records that lie side by side in a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct List<T> {
    first: Ref<T>,
    len: u32,
}

impl<T: Record> List<T> {
    /// No records.
    pub const EMPTY: Self = Self::new(Ref::at(0), 0);

    /// The `len` records from `first` on.
    pub const fn new(first: Ref<T>, len: u32) -> Self {
        Self { first, len }
    }

    /// Up to `len` of the records, from the one at `start` on.
    #[inline(always)]
    pub fn part(self, start: usize, len: usize) -> Self {
        Self::new(self.at(start), len.min(self.len() - start) as u32)
    }

    /// The number of records.
    pub const fn len(self) -> usize {
        self.len as usize
    }

    /// Whether there is no record.
    pub const fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Where the record at `index` lies.
    #[inline]
    pub const fn at(self, index: usize) -> Ref<T> {
        self.first.step_by(index)
    }
}

impl<T: Record> Record for List<T> {
    const SIZE: usize = 8;

    #[inline(always)]
    fn read(mut bytes: &[u8]) -> Self {
        Self { first: read_field(&mut bytes), len: read_field(&mut bytes) }
    }

    #[inline]
    fn write(self, bytes: &mut [u8]) {
        self.first.write(bytes);
        self.len.write(&mut bytes[4..]);
    }
}
