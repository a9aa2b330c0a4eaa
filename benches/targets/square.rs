//! Synthesis of the cradle table, and games on the real board.

use crate::harness::{boundcert, scratch, time};

const CRADLES: &str = "models/square/cradles.yaml";

pub fn run() {
    let copy = scratch("cradles.yaml", include_str!("../../models/square/cradles.yaml"));
    time("synthesise the cradle table", "under 1 s", &mut boundcert(&["prove", "--force", &copy]));
    for (side, model) in [("constructor", "models/square/constructor.yaml"), ("cradles", CRADLES)] {
        for opponent in ["random", "greedy", "search", "strategy"] {
            let game = |size, target| {
                let play = ["play", model, "--against", opponent, "--games", "1", "--size", size];
                time(&format!("{side} against {opponent}, {size}"), target, &mut boundcert(&play))
            };
            let (small, large) =
                (game("32x32", "under 1 s"), game("100x100", "at most 30 times that"));
            println!("  {:<48} {:7.1} times", "", large.seconds / small.seconds);
        }
    }
}
