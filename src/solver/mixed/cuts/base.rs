//! The equation from which a rounding starts, and the choice of its divisor.
//!
//! Measure each column, and each row's form, from one of its bounds, so that the sum reads Σ α t = β with
//! t ≥ 0. Let π round the α of the integers, g = α − π, and f be the fractional part of β. Then
//! Σ ((1 − f) π + min(g, 0)) t ≤ (1 − f) ⌊β⌋ follows from π·t ≤ ⌊β⌋, and also from π·t ≥ ⌊β⌋ + 1.

use crate::solver::mixed::snap::Sparse;

/// A column, or numbered after those a row's form, as `t = sign · (itself − bound)`.
#[derive(Clone, Copy)]
pub(super) struct Distance {
    pub(super) of: usize,
    pub(super) sign: f64,
    pub(super) bound: f64,
    pub(super) alpha: f64,
    /// Its value at the point, and the most that it can be.
    pub(super) t: f64,
    pub(super) range: f64,
    pub(super) is_integer: bool,
    /// The squared length of its form.
    pub(super) weight: f64,
}

/// Σ α t = β. The `equations` are the multiples of rows whose form is fixed.
#[derive(Clone)]
pub(super) struct Base {
    pub(super) distances: Vec<Distance>,
    pub(super) beta: f64,
    pub(super) equations: Sparse,
}

impl Base {
    pub(super) fn negate(&mut self) {
        self.distances.iter_mut().for_each(|d| d.alpha = -d.alpha);
        self.equations.iter_mut().for_each(|(_, y)| *y = -*y);
        self.beta = -self.beta;
    }

    /// Measures distance `k` from its other bound.
    pub(super) fn flip(&mut self, k: usize) {
        let d = &mut self.distances[k];
        self.beta -= d.alpha * d.range;
        (d.bound, d.sign, d.alpha, d.t) =
            (d.bound + d.sign * d.range, -d.sign, -d.alpha, d.range - d.t);
    }

    /// ⌊β⌋ and f for the base divided by `delta`, unless f is too near to an integer.
    pub(super) fn right(&self, delta: f64) -> Option<(f64, f64)> {
        let beta = self.beta / delta;
        (beta.abs() < 1e8)
            .then(|| (beta.floor(), beta - beta.floor()))
            .filter(|(_, f)| (0.002..=0.998).contains(f))
    }

    /// About how deep the cut is that comes of dividing by `delta`.
    fn depth(&self, delta: f64) -> f64 {
        let Some((floor, f)) = self.right(delta) else { return 0.0 };
        let (mut violation, mut square, inverse) = (-(1.0 - f) * floor, 1e-30, delta.recip());
        for d in &self.distances {
            let (pi, g) = d.parts(inverse, f);
            let coefficient = (1.0 - f) * pi + g.min(0.0);
            violation += coefficient * d.t;
            square += coefficient * coefficient * d.weight;
        }
        violation / square.sqrt()
    }

    /// The sizes of the coefficients of the integers that lie strictly within their bounds.
    pub(super) fn divisors(&self) -> Vec<f64> {
        let mut divisors = Vec::<f64>::new();
        for d in self.distances.iter().filter(|d| d.is_integer && d.is_inside()) {
            if divisors.len() < 8
                && divisors.iter().all(|other| (other / d.alpha.abs() - 1.0).abs() > 1e-6)
            {
                divisors.push(d.alpha.abs());
            }
        }
        let largest = self
            .distances
            .iter()
            .filter(|d| d.is_integer)
            .fold(0.0, |most, d| d.alpha.abs().max(most));
        if !divisors.is_empty() && !divisors.contains(&largest) {
            divisors.push(largest);
        }
        divisors
    }

    /// The best of the `divisors` or a part of it, with the depth of its cut.
    pub(super) fn best_divisor(
        &self,
        divisors: impl IntoIterator<Item = f64>,
    ) -> Option<(f64, f64)> {
        let deeper = |a: (f64, f64), b: (f64, f64)| if b.0 > a.0 * (1.0 + 1e-9) { b } else { a };
        let best =
            divisors.into_iter().map(|delta| (self.depth(delta), delta)).fold((1e-6, 0.0), deeper);
        let parts = [2.0, 4.0, 8.0].into_iter().map(|k| (self.depth(best.1 / k), best.1 / k));
        (best.1 > 0.0).then(|| parts.fold(best, deeper))
    }

    /// Flips each integer for which that deepens the cut.
    pub(super) fn improve(&mut self, (mut depth, delta): (f64, f64)) {
        let flippable = |d: &Distance| d.is_integer && d.is_inside() && d.range.is_finite();
        let places = (0..self.distances.len()).filter(|&k| flippable(&self.distances[k]));
        for k in Vec::from_iter(places.take(20)) {
            self.flip(k);
            match self.depth(delta) {
                deeper if deeper > depth * (1.0 + 1e-9) => depth = deeper,
                _ => self.flip(k),
            }
        }
    }
}

/// As `f64::ceil` for numbers of moderate size, which is a call into libm on older processors.
fn ceiling(x: f64) -> f64 {
    let cut = x as i64;
    cut as f64 + f64::from((cut as f64) < x)
}

impl Distance {
    fn is_inside(&self) -> bool {
        self.t > 1e-6 && self.t < self.range - 1e-6
    }

    /// π and g for the base times `inverse`.
    pub(super) fn parts(&self, inverse: f64, f: f64) -> (f64, f64) {
        let alpha = self.alpha * inverse;
        let pi = if self.is_integer { ceiling(alpha - f - 1e-9) } else { 0.0 };
        (pi, if self.is_integer && (alpha - pi).abs() < 1e-10 { 0.0 } else { alpha - pi })
    }
}
