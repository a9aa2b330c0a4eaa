//! The primal simplex, with devex pricing and Harris's ratio test. It starts from a feasible
//! basis, mostly one that was optimal for shifted costs.

use super::Stop;
use super::real::Real;
use super::simplex::Simplex;
use super::vector::subtract;
use crate::solver::basis::Place;

/// The steps without progress after which the bounds of the basic variables are widened.
const PATIENCE: usize = 30;

/// Estimates of the squared lengths of the edges, measured in the reference variables.
struct Devex {
    weights: Vec<f64>,
    reference: Vec<bool>,
}

impl Devex {
    fn new(places: &[Place]) -> Self {
        let reference = places.iter().map(|place| *place != Place::Basic).collect();
        Self { weights: vec![1.0; places.len()], reference }
    }
}

/// What ends the move of the entering variable.
enum Block<T> {
    Nothing,
    OwnBound,
    /// The basic variable at `position` reaches the bound `place` after moving by `room`.
    Basic {
        position: usize,
        place: Place,
        room: T,
    },
}

impl<T: Real> Simplex<'_, T> {
    /// Reaches an optimal basis, or else returns a variable that can improve without end.
    pub(super) fn primal(&mut self) -> Result<Option<usize>, Stop> {
        let (mut devex, mut idle) = (Devex::new(&self.places), 0);
        loop {
            self.tick("primal")?;
            if idle == PATIENCE {
                self.widen_bounds();
                idle = 0;
            }
            let fresh = self.lu.updates() == 0;
            let entering = self.choose_improving(&devex);
            match entering.map(|entering| (entering, self.ratio_test(entering))) {
                None | Some((_, Block::Nothing)) if fresh => return Ok(entering),
                None | Some((_, Block::Nothing)) => {}
                Some((entering, Block::OwnBound)) => {
                    let before = self.resting_value(entering);
                    self.places[entering] = self.places[entering].flipped();
                    let step = self.resting_value(entering) - before;
                    subtract(&mut self.values, step, &self.column);
                    continue;
                }
                Some((entering, Block::Basic { position, place, room })) => {
                    idle = if room > self.tolerance { 0 } else { idle + 1 };
                    self.compute_inverse_row(position);
                    self.compute_row();
                    match self.checked_pivot(position, entering) {
                        None if fresh => return Err(Stop::Stuck),
                        None => self.trouble()?,
                        Some(pivot) => {
                            if room < T::default() {
                                self.shift_bound(position, place);
                            }
                            self.update_devex(&mut devex, position, entering, pivot.approx());
                            self.pivot(position, entering, pivot, place);
                            if !self.lu.is_worn() {
                                continue;
                            }
                        }
                    }
                }
            }
            self.factor()?;
            self.compute_reduced_costs();
            self.compute_values();
        }
    }

    fn choose_improving(&self, devex: &Devex) -> Option<usize> {
        let (mut best, mut merit) = (None, -1.0);
        for (j, (reduced, weight)) in self.reduced.iter().zip(&devex.weights).enumerate() {
            let square = reduced.approx().powi(2);
            if square > merit * weight && self.improves(j) {
                (best, merit) = (Some(j), square / weight);
            }
        }
        best
    }

    fn ratio_test(&mut self, entering: usize) -> Block<T> {
        self.compute_column(entering);
        let (rises, least) = (self.reduced[entering] < T::default(), T::tolerance(57));
        let blocks = || {
            self.column.iter().filter_map(|&(position, entry)| {
                let (j, value) = (self.basic[position], self.values[position]);
                let (place, room) = if (entry > T::default()) == rises {
                    (Place::Lower, value - self.lower[j])
                } else {
                    (Place::Upper, self.upper[j] - value)
                };
                let blocks = entry.abs() > least && room.is_finite();
                blocks.then_some((position, place, room, entry.abs()))
            })
        };
        let range = self.upper[entering] - self.lower[entering];
        let (mut reach, mut nearest) = (range, None);
        for block @ (_, _, room, rate) in blocks() {
            let room = if room > T::default() { room + self.tolerance } else { self.tolerance };
            if room < reach * rate {
                (reach, nearest) = (room.over(rate), Some(block));
            }
        }
        let Some(nearest) = nearest else {
            return if self.is_boxed(entering) { Block::OwnBound } else { Block::Nothing };
        };
        let within = blocks().filter(|&(_, _, room, rate)| room <= reach * rate);
        let (position, place, room, _) = within.fold(nearest, |a, b| if b.3 > a.3 { b } else { a });
        Block::Basic { position, place, room }
    }

    /// Moves a bound out to the basic variable that has passed it, so that no step goes back.
    fn shift_bound(&mut self, position: usize, place: Place) {
        let (j, value) = (self.basic[position], self.values[position]);
        let fixed = self.is_fixed(j);
        if fixed || place == Place::Lower {
            self.lower[j] = value;
        }
        if fixed || place == Place::Upper {
            self.upper[j] = value;
        }
    }

    fn widen_bounds(&mut self) {
        for position in 0..self.basic.len() {
            let j = self.basic[position];
            if !self.is_fixed(j) {
                self.lower[j] = self.lower[j] - self.perturbation(self.lower[j]);
                self.upper[j] = self.upper[j] + self.perturbation(self.upper[j]);
            }
        }
    }

    fn update_devex(&self, devex: &mut Devex, position: usize, entering: usize, pivot: f64) {
        let measured = self.column.iter().filter(|(i, _)| devex.reference[self.basic[*i]]);
        let own = f64::from(devex.reference[entering]);
        let weight = measured.fold(own, |sum, (_, a)| sum + a.approx().powi(2)).max(1.0);
        if devex.weights[entering] > 100.0 * weight {
            *devex = Devex::new(&self.places);
            return;
        }
        let scale = weight / (pivot * pivot);
        for &(j, entry) in &self.row {
            devex.weights[j] = devex.weights[j].max(scale * entry.approx().powi(2)).min(1e300);
        }
        devex.weights[self.basic[position]] = scale.clamp(1.0, 1e300);
    }
}
