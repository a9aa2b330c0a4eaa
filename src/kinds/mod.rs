//! The kinds of model, one to a folder, and their registry.
//!
//! In each folder `model.rs` and `check.rs` are trusted and implement [`crate::kernel::Kind`].
//! The rest needs the feature `prover` and implements [`Prover`].

mod load;
#[cfg(feature = "prover")]
mod prover;

pub(crate) mod angel;
pub(crate) mod convex_piece;
pub(crate) mod counter_game;
pub(crate) mod hackenbush;
pub(crate) mod harary;
pub(crate) mod hide_and_seek;
pub(crate) mod lp;
pub(crate) mod matrix_game;
pub(crate) mod pluhar;
pub(crate) mod polygon_board;
pub(crate) mod positional;
pub(crate) mod potential;
pub(crate) mod small_game;
pub(crate) mod solitaire;
pub(crate) mod spies;
pub(crate) mod square_board;
pub(crate) mod voronoi;

pub(crate) use load::{Overrides, is_yaml};
#[cfg(feature = "prover")]
pub(crate) use prover::{Explanation, Proof, Prover, schemas};

#[cfg(not(feature = "prover"))]
use crate::kernel::Kind as Prover;
use crate::kernel::Model;

static REGISTRY: &[&[Entry]] = &[
    lp::KINDS,
    matrix_game::KINDS,
    hide_and_seek::KINDS,
    counter_game::KINDS,
    potential::KINDS,
    square_board::KINDS,
    small_game::KINDS,
    polygon_board::KINDS,
    convex_piece::KINDS,
    positional::KINDS,
    pluhar::KINDS,
    harary::KINDS,
    solitaire::KINDS,
    spies::KINDS,
    angel::KINDS,
    hackenbush::KINDS,
    voronoi::KINDS,
];

pub(crate) struct Entry {
    name: &'static str,
    load: load::Loader,
    #[cfg(feature = "prover")]
    prover: prover::AnyProver,
}

impl Entry {
    const fn of<K: Prover>() -> Self {
        Self {
            name: K::NAME,
            load: load::load::<K>,
            #[cfg(feature = "prover")]
            prover: prover::AnyProver::of::<K>(),
        }
    }
}

fn entries() -> impl Iterator<Item = &'static Entry> {
    REGISTRY.iter().copied().flatten()
}

fn entry_of(model: &Model) -> &'static Entry {
    entries().find(|entry| entry.name == model.kind()).expect("models come from the registry")
}
