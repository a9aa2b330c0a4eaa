//! The kinds of model, one to a folder, and their registry.
//!
//! In each folder `model.rs` and `check.rs` are trusted and implement [`crate::kernel::Kind`].
//! The rest needs the feature `prover` and implements [`Prover`].

pub(crate) mod common;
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

pub(crate) mod voronoi;

pub(crate) use load::{Overrides, is_yaml};
#[cfg(feature = "prover")]
pub(crate) use prover::{Explanation, Proof, Prover, schemas};

#[cfg(not(feature = "prover"))]
use crate::kernel::Kind as Prover;
use crate::kernel::Model;

static REGISTRY: &[Entry] = &[
    Entry::of::<lp::Lp>(),
    Entry::of::<matrix_game::MatrixGame>(),
    Entry::of::<hide_and_seek::HideAndSeek>(),
    Entry::of::<counter_game::CounterGame>(),
    Entry::of::<potential::System>(),
    Entry::of::<small_game::SmallGame>(),
    Entry::of::<polygon_board::PolygonBoard>(),
    Entry::of::<convex_piece::ConvexPiece>(),
    Entry::of::<positional::Positional>(),
    Entry::of::<harary::Harary>(),
    Entry::of::<pluhar::Pluhar>(),
    Entry::of::<solitaire::Army>(),
    Entry::of::<solitaire::Board>(),
    Entry::of::<hackenbush::Hackenbush>(),
    Entry::of::<spies::Spies>(),
    Entry::of::<voronoi::Voronoi>(),
    Entry::of::<angel::Angel>(),
];

struct Entry {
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
    REGISTRY.iter()
}

fn entry_of(model: &Model) -> &'static Entry {
    entries().find(|entry| entry.name == model.kind()).expect("models come from the registry")
}
