//! The numbers that are multiplied along paths, and products of their power series.

use std::f64::consts::PI;

use crate::budget::Budget;
use crate::error::OddsResult;

/// Its default is zero.
pub(super) trait Weight: Copy + Default {
    const ONE: Self;

    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    /// The product of two series that are not empty, by transforms.
    fn long_product(first: &[Self], second: &[Self], fourier: &mut Fourier) -> Vec<Self>;
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Complex {
    pub(super) re: f64,
    pub(super) im: f64,
}

impl Complex {
    pub(super) fn real(re: f64) -> Self {
        Self { re, im: 0.0 }
    }

    fn at_angle(angle: f64) -> Self {
        let (im, re) = angle.sin_cos();
        Self { re, im }
    }

    pub(super) fn scaled(self, factor: f64) -> Self {
        Self { re: self.re * factor, im: self.im * factor }
    }

    pub(super) fn conjugate(self) -> Self {
        Self { re: self.re, im: -self.im }
    }

    pub(super) fn length(self) -> f64 {
        self.re.hypot(self.im)
    }

    pub(super) fn squared_length(self) -> f64 {
        self.re * self.re + self.im * self.im
    }
}

impl Weight for Complex {
    const ONE: Self = Self { re: 1.0, im: 0.0 };

    fn plus(self, other: Self) -> Self {
        Self { re: self.re + other.re, im: self.im + other.im }
    }

    fn times(self, other: Self) -> Self {
        Self {
            re: self.re * other.re - self.im * other.im,
            im: self.re * other.im + self.im * other.re,
        }
    }

    fn long_product(first: &[Self], second: &[Self], fourier: &mut Fourier) -> Vec<Self> {
        let length = first.len() + second.len() - 1;
        let [first, second] = [first, second].map(|it| fourier.forward(it.to_vec(), length));
        fourier.backward(first.iter().zip(second).map(|(a, b)| a.times(b)).collect(), length)
    }
}

/// A chance, with what it adds to the mean of a quantity and to half the mean of its square.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments(pub(super) [f64; 3]);

impl Weight for Moments {
    const ONE: Self = Self([1.0, 0.0, 0.0]);

    fn plus(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self([a[0] + b[0], a[1] + b[1], a[2] + b[2]])
    }

    fn times(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self([a[0] * b[0], a[0] * b[1] + a[1] * b[0], a[0] * b[2] + a[1] * b[1] + a[2] * b[0]])
    }

    fn long_product(first: &[Self], second: &[Self], fourier: &mut Fourier) -> Vec<Self> {
        let length = first.len() + second.len() - 1;
        let [first, second] = [first, second].map(|series| {
            let moment =
                |order: usize| series.iter().map(|it| Complex::real(it.0[order])).collect();
            [0, 1, 2].map(|order| fourier.forward(moment(order), length))
        });
        let moments = [0, 1, 2].map(|order| {
            let point = |at: usize| {
                let products = (0..=order).map(|of| first[of][at].times(second[order - of][at]));
                products.fold(Complex::default(), Complex::plus)
            };
            fourier.backward((0..first[0].len()).map(point).collect(), length)
        });
        (0..length).map(|at| Self([0, 1, 2].map(|order| moments[order][at].re))).collect()
    }
}

/// A point that goes round the unit circle `frequency` times as a value rises by `period`.
#[derive(Clone, Copy)]
pub(super) struct Wave {
    pub(super) frequency: u64,
    pub(super) period: u64,
}

impl Wave {
    /// Where it is at half this value. Whole turns are taken off before anything is rounded.
    pub(super) fn at_half(self, value: u64) -> Complex {
        let turn = 2 * u128::from(self.period);
        let part = (u128::from(self.frequency) * u128::from(value) % turn) as i64;
        let nearest = if part > self.period as i64 { part - turn as i64 } else { part };
        Complex::at_angle(PI * nearest as f64 / self.period as f64)
    }
}

/// The fast Fourier transform. Only products are wanted, so frequencies stay in bit-reversed order.
#[derive(Default)]
pub(super) struct Fourier {
    /// At each level, the half circle in as many steps as 2 to that power.
    roots: Vec<Vec<Complex>>,
}

impl Fourier {
    /// The product of two series.
    pub(super) fn product<W: Weight>(
        &mut self,
        first: &[W],
        second: &[W],
        budget: &mut Budget,
    ) -> OddsResult<Vec<W>> {
        let length = (first.len() + second.len()).saturating_sub(1);
        let size = length.next_power_of_two() as u64;
        let (pairs, transforms) =
            (first.len() as u64 * second.len() as u64, 2 * size * u64::from(size.ilog2() + 2));
        budget.spend(Budget::OVERHEAD + 2 * pairs.min(transforms))?;
        if pairs > transforms {
            return Ok(W::long_product(first, second, self));
        }
        let mut product = vec![W::default(); length];
        for (at, a) in first.iter().enumerate() {
            for (sum, b) in product[at..].iter_mut().zip(second) {
                *sum = sum.plus(a.times(*b));
            }
        }
        Ok(product)
    }

    /// The transform of a series, with room for a product of this length.
    fn forward(&mut self, mut values: Vec<Complex>, length: usize) -> Vec<Complex> {
        values.resize(length.next_power_of_two(), Complex::default());
        let levels = values.len().ilog2() as usize;
        for level in self.roots.len()..levels {
            let steps = 1u32 << level;
            let root = |step| Complex::at_angle(PI * f64::from(step) / f64::from(steps));
            self.roots.push((0..steps).map(root).collect());
        }
        for roots in self.roots[..levels].iter().rev() {
            butterflies(&mut values, roots, |a, b, root| {
                (a.plus(b), Complex { re: a.re - b.re, im: a.im - b.im }.times(root))
            });
        }
        values
    }

    fn backward(&self, mut values: Vec<Complex>, length: usize) -> Vec<Complex> {
        for roots in &self.roots[..values.len().ilog2() as usize] {
            butterflies(&mut values, roots, |a, b, root| {
                let b = b.times(root.conjugate());
                (a.plus(b), Complex { re: a.re - b.re, im: a.im - b.im })
            });
        }
        let factor = 1.0 / values.len() as f64;
        values[..length].iter().map(|value| value.scaled(factor)).collect()
    }
}

fn butterflies(
    values: &mut [Complex],
    roots: &[Complex],
    pair: impl Fn(Complex, Complex, Complex) -> (Complex, Complex),
) {
    for block in values.chunks_exact_mut(2 * roots.len()) {
        let (low, high) = block.split_at_mut(roots.len());
        for ((a, b), root) in low.iter_mut().zip(high).zip(roots) {
            (*a, *b) = pair(*a, *b, *root);
        }
    }
}
